// Sees the agent's input before the page does. A page can move between our aim and the press, so
// input that arrives anywhere but at the element that was rated is swallowed whole.

import { redactText } from "../../../shared/privacy/redaction";
import { nameOf } from "../looking/semantics";
import { look } from "../looking/sight";
import { elementAt, focusedElement, parentOf, shadowOf } from "../looking/tree";
import { secretKind } from "../signals/secret-field";
import { enter } from "./causes";
import { divertClick, divertSubmit, type Fence, startDiverting, stopDiverting } from "./diversions";
import { fieldKind } from "./fields";
import { keepForeignFramesOut } from "./foreign-frames";
import { note } from "./notes";
import { appearance, beginWatch, endWatch } from "./watch";

export interface Expectation {
  /** Whether input that arrives at this element is what was rated. */
  accepts(element: Element | null): boolean;
  /** For a hover, the pointer's move is the action. */
  hovers?: boolean;
  /** A drag that ends where it began would click there, and that was not rated. */
  drags?: boolean;
}

export interface Delivery {
  missed: boolean;
  /** A form's own validation stopped it from being sent. */
  invalid?: string;
}

const PRESSES = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const KEYS = ["keydown", "keypress", "beforeinput", "input", "keyup", "change", "drop"];
const MOVES = ["pointerover", "pointermove", "mouseover", "mousemove"];
const FOCUS = ["focus", "focusin", "blur", "focusout"];
const RESULTS: Record<string, string> = {
  beforetoggle: "something opened or closed",
  play: "media began to play",
  pause: "media paused",
  volumechange: "the volume changed",
  copy: "the selection was copied",
  fullscreenchange: "full screen changed",
};
/** The worker disarms; this is for a worker that died meanwhile. */
const LONGEST_MS = 15_000;
const REFOCUS_MS = 3000;

let armed: (Expectation & Delivery & { checked: boolean; pressing?: boolean }) | undefined;
let muted = false;
let refocusEnd = 0;
let expiry: ReturnType<typeof setTimeout> | undefined;

/** Events that the engine made itself, where the browser gives it no trusted input. */
export const ours = new WeakSet<Event>();
const isInput = (event: Event): boolean => event.isTrusted || ours.has(event);

export const isArmed = (): boolean => armed !== undefined;
export const delivery = (): Delivery => ({ missed: armed?.missed ?? false, invalid: armed?.invalid });

function linkAround(element: Element | null): HTMLAnchorElement | undefined {
  for (let at = element; at; at = parentOf(at))
    if (at.matches("a[href], area[href]")) return at as HTMLAnchorElement;
  return undefined;
}

/** The browser's own target: a style for `:hover` may have moved things since. A closed root hides it. */
function pressed(event: MouseEvent): Element | null {
  const [target] = event.composedPath();
  return target instanceof Element && !shadowOf(target) ? target : elementAt(event.clientX, event.clientY);
}

function onInput(event: Event): void {
  if (!armed) return;
  const pointed =
    event instanceof MouseEvent && isInput(event) && (event.detail > 0 || event.type !== "click");
  const receiver = () => (pointed ? pressed(event) : focusedElement());
  if (isInput(event) && !armed.checked && /^(pointerdown|keydown|beforeinput)$/.test(event.type)) {
    armed.checked = true;
    refocusEnd = 0;
    armed.missed = !armed.accepts(receiver());
  }
  if (isInput(event) && (armed.missed || (armed.drags && event.type === "click"))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  if (isInput(event)) {
    enter("input");
    appearance()?.noteInput();
    armed.pressing = event.type === "mousedown";
  }
  if (event instanceof MouseEvent && /click$/.test(event.type)) {
    divertClick(
      event,
      linkAround(event.composedPath()[0] as Element) ?? (pointed ? linkAround(receiver()) : undefined),
    );
  }
}

function onMove(event: Event): void {
  if (armed && isInput(event)) enter(armed.hovers ? "input" : "hover");
}

/** Any press moves the focus, so what the page does about that is no result of this one. */
function onFocus(event: Event): void {
  if (muted || performance.now() < refocusEnd) event.stopImmediatePropagation();
  else if (armed?.pressing && event.type === "focus" && !fieldKind(focusedElement() ?? document.body))
    enter("hover");
}

/** Moves the focus without the page's knowing. */
export function unnoticed(move: () => void): void {
  muted = true;
  try {
    move();
  } finally {
    muted = false;
  }
}

/** The debugger's return gives the field its focus again, which would call the menu up that drove it off. */
export function muteRefocus(): void {
  refocusEnd = performance.now() + REFOCUS_MS;
}

const onScroll = ({ target }: Event): void => appearance()?.noteScroll(target);

/** The clipboard is the person's. This also stops the middle button's paste. */
function onPaste(event: Event): void {
  if (!armed || !isInput(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onInvalid({ target }: Event): void {
  if (!armed || !(target instanceof Element) || !("validationMessage" in target)) return;
  // The browser's message may quote the value.
  const message = secretKind(target) ? "its value is refused" : redactText(String(target.validationMessage));
  armed.invalid ??= `${nameOf(target) || "a field"}: ${message}`;
}

function onResult({ type, target }: Event): void {
  const ambient = target instanceof HTMLMediaElement && target.autoplay && target.muted;
  if (!ambient) note(RESULTS[type] ?? type);
}

export function listenFirst(): void {
  for (const type of [...PRESSES, ...KEYS]) addEventListener(type, onInput, true);
  for (const type of MOVES) addEventListener(type, onMove, { capture: true, passive: true });
  for (const type of Object.keys(RESULTS)) addEventListener(type, onResult, true);
  for (const type of FOCUS) addEventListener(type, onFocus, true);
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  addEventListener("paste", onPaste, true);
  addEventListener("invalid", onInvalid, true);
  addEventListener("submit", divertSubmit, true);
}

export function arm(target: Element | null, expectation: Expectation, fence?: Fence): void {
  listenFirst();
  expect(expectation);
  startDiverting(fence);
  beginWatch(target);
  keepForeignFramesOut(look().roots);
}

/** For a further input of the same action. */
export function expect(expectation: Expectation): void {
  refocusEnd = 0;
  armed = { ...expectation, missed: false, checked: false };
  clearTimeout(expiry);
  expiry = setTimeout(disarm, LONGEST_MS);
}

export function disarm(): void {
  armed = undefined;
  stopDiverting();
  endWatch();
}
