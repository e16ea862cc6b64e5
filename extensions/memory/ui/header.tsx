import type { ComponentChildren, VNode } from "preact";
import { usePause } from "../../shared/capture/pause";
import { Mark } from "../../shared/ui/icons";
import type { PanelState } from "../panel";
import { status } from "./status";

export function Header({
  state,
  children,
}: {
  state: PanelState | undefined;
  children?: ComponentChildren;
}): VNode {
  const [text, tone] = status(state, usePause(state?.settings?.pausedUntil));
  return (
    <header>
      <div class="row bar">
        <Mark />
        <div class="grow">
          <h1>Pillion Memory</h1>
          <p class="status one-line" data-tone={tone} role="status">
            {text}
          </p>
        </div>
        {children}
      </div>
    </header>
  );
}
