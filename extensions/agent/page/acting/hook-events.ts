// The page engine's end of the hooks in the page's own world.

import { HOOK_EVENT, LISTENER_EVENT, PROBE_EVENT } from "../../hooks/events";
import { noteListener } from "../looking/listeners";
import { presentCause, reading, resumed, sent, timerEntered, timerLeft, timerPlanned } from "./causes";
import { divertPopup, divertToNewTab } from "./diversions";
import { isArmed } from "./guard";
import { note } from "./notes";

/** A hook's message is answered true by cancelling it. */
const HEARD: Record<string, (first: string, second: string, third: string) => unknown> = {
  plan: (id, delay, how) => timerPlanned(Number(id), Number(delay), how),
  enter: (id) => timerEntered(Number(id)),
  leave: timerLeft,
  send: (id) => sent(Number(id)),
  read: (id) => reading(Number(id)),
  input: () => presentCause() === "input",
  resume: (id) => resumed(Number(id)),
  socket: () => presentCause() === "input" && note("socket message sent"),
  draw: () => presentCause() === "input" && note("a picture's appearance changed"),
  dialog(kind) {
    if (isArmed() && /^(alert|confirm|prompt)$/.test(kind))
      note(`the page's ${kind} box was dismissed: in Firefox only the person can answer one`);
    return isArmed();
  },
  open: (url) => divertToNewTab(url, true),
  popup: (url, name) => divertPopup(url, decodeURIComponent(name)),
};

function onHook(event: Event): void {
  const [what = "", first = "", second = "", third = ""] = String((event as CustomEvent).detail).split(" ");
  if (Object.hasOwn(HEARD, what) && HEARD[what]?.(first, second, third) === true) event.preventDefault();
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
