// Listeners that cannot hold up a page, and that all end together.

import type { Untimed } from "../reports";

type Events = WindowEventMap & DocumentEventMap;
type On = <Type extends keyof Events>(
  type: Type,
  listener: (event: Events[Type]) => void,
  target?: EventTarget,
) => void;

export interface Listening {
  on: On;
  note(observation: Untimed): void;
  beforeEnd(work: () => void): void;
}

/** In the capture phase, so that a page which stops an event hides nothing, and before it has reacted. */
export const listenUntil =
  (signal?: AbortSignal): On =>
  (type, listener, target = window) =>
    target.addEventListener(type, listener as EventListener, { capture: true, passive: true, signal });

/** What was really hit, also inside an open shadow root. */
export function targetOf(event: Event): Element | undefined {
  return event.composedPath().find((node) => node instanceof Element);
}
