// The pages' side of panel.ts.

import type { MemoryHub } from "../../shared/trace/hub";
import { askWorker } from "../../shared/ui/worker-port";
import type { Link, PanelReply, PanelRequest, PanelState } from "../panel";

export type Paired = PanelState & { link: Exclude<Link, { status: "unpaired" }> };

export function isPaired(state: PanelState): state is Paired {
  return state.link.status !== "unpaired";
}

type AnswerTo<Request extends PanelRequest> = NonNullable<PanelReply<Request["type"]>["answer"]>;

/** Rejects with a sentence for the person. */
export async function ask<Request extends PanelRequest>(request: Request): Promise<AnswerTo<Request>> {
  return (await askWorker<PanelReply>(request)).answer as AnswerTo<Request>;
}

/** The worker tells of its own state only, so a page in view also looks for what the hub did by itself. */
const LOOK_AGAIN_MS = 10_000;
const watchers = new Set<() => void>();

export function readAgain(): void {
  if (!document.hidden) for (const changed of [...watchers]) changed();
}

setInterval(readAgain, LOOK_AGAIN_MS);
document.addEventListener("visibilitychange", readAgain);

export const hub: MemoryHub = {
  request: async <Answer>(method: string, path: string, body?: unknown) =>
    (await ask({ type: "hub", method, path, body })) as Answer,
  watch(changed) {
    watchers.add(changed);
    return () => void watchers.delete(changed);
  },
};
