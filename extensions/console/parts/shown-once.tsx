import type { ComponentChildren, VNode } from "preact";
import { Untrusted } from "../../shared/ui/controls";
import { Dialog } from "../../shared/ui/dialog";

/** A dialog for a secret that the hub will not tell again. */
export function ShownOnce(props: { title: string; children: ComponentChildren; onClose(): void }): VNode {
  return (
    <Dialog title={<Untrusted text={props.title} />} wide onClose={props.onClose}>
      <div class="stack">
        {props.children}
        <div class="dialog-buttons">
          <button type="button" class="button primary" onClick={props.onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
