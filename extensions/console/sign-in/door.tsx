import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Untrusted } from "../../shared/ui/controls";
import { legible } from "../../shared/ui/legible";
import "./door.css";

/** The frame of a page that stands before the console: sign-in, an invitation, an app's request. */
export function Door({ title, children }: { title: string; children: ComponentChildren }): VNode {
  useEffect(() => {
    document.title = `${legible(title)} · Pillion`;
  }, [title]);
  return (
    <main class="door">
      <img src="/console/mark.svg" alt="Pillion" width="48" height="48" />
      <div class="stack">
        <h1>
          <Untrusted text={title} />
        </h1>
        {children}
      </div>
    </main>
  );
}
