import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../../shared/ui/controls";
import { Icon, Mark } from "../../shared/ui/icons";
import type { PanelState } from "../panel";
import { status } from "./status";
import { useRequest } from "./worker-port";

export function Header({ state }: { state: PanelState | undefined }): VNode {
  const { send, error } = useRequest();
  const shortcut = useStopShortcut();
  const [text, tone] = status(state);
  return (
    <header>
      <div class="row bar">
        <Mark />
        <div class="grow">
          <h1>Pillion</h1>
          <p class="status one-line" data-tone={tone} role="status">
            {text}
          </p>
        </div>
        {/* It is never disabled and never turns into Resume, so pressing it twice is safe. */}
        <button
          type="button"
          class={state?.stopped ? "stop pressed" : "stop"}
          data-action="stop"
          onClick={() => send({ type: "stop" })}
        >
          <Icon name="stop" />
          <span>
            {state?.stopped ? "Stopped" : "Stop"} {shortcut && !state?.stopped && <kbd>{shortcut}</kbd>}
          </span>
        </button>
      </div>
      <Problem text={error} />
    </header>
  );
}

/** Empty when the person removed the shortcut, or another extension had it first. */
function useStopShortcut(): string | undefined {
  const [shortcut, setShortcut] = useState<string>();
  useEffect(() => {
    void chrome.commands
      .getAll()
      .then((all) => setShortcut(all.find(({ name }) => name === "stop")?.shortcut));
  }, []);
  return shortcut;
}
