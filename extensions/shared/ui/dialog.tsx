// Modal dialogs. One is open for as long as it is rendered, and focus goes back to where it was.

import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAttempt } from "./attempt";
import { Problem } from "./controls";
import "./dialog.css";

interface DialogProps {
  title: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
  onClose(): void;
}

export function Dialog({ title, wide, children, onClose }: DialogProps): VNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      // What opened it may be gone, as the row of something deleted is.
      setTimeout(() => {
        if (document.activeElement !== document.body) return;
        const target = opener?.isConnected ? opener : document.querySelector("main");
        if (target instanceof HTMLElement) target.focus({ preventScroll: true });
      });
    };
  }, []);
  return (
    <dialog class={wide ? "dialog wide" : "dialog"} ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The button's words, such as "Forget". */
  action: string;
  /** The other button's words, where "Cancel" would mislead. */
  cancel?: string;
  /** False for what destroys nothing. */
  danger?: boolean;
  disabled?: boolean;
  /** The caller shows what follows in its place, so success does not close it. */
  stays?: boolean;
  /** The dialog closes when this resolves, and shows the error's message if it rejects. */
  onConfirm(): Promise<unknown>;
}

export function Confirm(props: ConfirmProps): VNode {
  const { action, cancel = "Cancel", danger = true, disabled, stays, children, onConfirm, ...dialog } = props;
  const { run, busy, error } = useAttempt();
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if ((await run(onConfirm)) && !stays) dialog.onClose();
  }
  return (
    <Dialog {...dialog}>
      <form class="stack" onSubmit={submit}>
        {children}
        <Problem text={error} />
        <div class="dialog-buttons">
          <button type="button" class="button" data-action="cancel" onClick={dialog.onClose}>
            {cancel}
          </button>
          <button
            type="submit"
            class={danger ? "button destroy" : "button primary"}
            data-action="confirm"
            disabled={disabled}
            aria-disabled={busy}
          >
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
