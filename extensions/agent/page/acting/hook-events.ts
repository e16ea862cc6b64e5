// The page engine's end of the hooks in the page's own world.

import { HOOK_EVENT, LISTENER_EVENT, PROBE_EVENT } from "../../hooks/events";
import { noteListener } from "../looking/listeners";
import { timerEntered, timerLeft, timerPlanned } from "./causes";
import { divertToNewTab } from "./diversions";

function onHook(event: Event): void {
  const [what, first = "", second] = String((event as CustomEvent).detail).split(" ");
  if (what === "plan") timerPlanned(Number(first), Number(second));
  else if (what === "leave") void timerLeft();
  else if (what === "enter" ? timerEntered(Number(first)) : divertToNewTab(first, true))
    event.preventDefault();
}

function onListener(event: Event): void {
  const [element] = event.composedPath();
  if (element instanceof Element) noteListener(element);
}

/** Adding twice is harmless, and document.open() drops listeners, so callers may repeat it. */
export function hearHooks(): void {
  addEventListener(HOOK_EVENT, onHook);
  addEventListener(LISTENER_EVENT, onListener, true);
}

export function gatherListeners(): void {
  hearHooks();
  dispatchEvent(new Event(PROBE_EVENT, { cancelable: true }));
}
