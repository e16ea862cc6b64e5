import type { VNode } from "preact";
import { Problem } from "../ui/controls";

/** Stands in for what has not come, or says why it has not. */
export function Waiting({ error }: { error: string | undefined }): VNode {
  if (error) return <Problem text={error} />;
  return (
    <p class="hint awaited" role="status" aria-busy="true">
      Loading…
    </p>
  );
}
