// Input made of events that a script dispatches. The browser does little by itself for those, so this also does
// what it would have: focus, editing, and what Enter, Space and Tab mean.

import { ours } from "../page/acting/guard";
import { elementAt, focusedElement, parentOf } from "../page/looking/tree";
import { firefox } from "./browser";

/** The parameters of the debugger's input commands. */
export interface Gesture {
  type: string;
  x?: number;
  y?: number;
  button?: "left" | "middle" | "right";
  buttons?: number;
  clickCount?: number;
  modifiers?: number;
  key?: string;
  code?: string;
  windowsVirtualKeyCode?: number;
  text?: string;
  commands?: string[];
}

export interface Passed {
  frameId: number;
  gesture: Gesture;
}

const FOCUSABLE = "a[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable]";
const PRESSED_BY_SPACE =
  "button, summary, input:is([type=checkbox], [type=radio], [type=button], [type=submit])";
const PRESSED_BY_ENTER = "a[href], button, summary, input:is([type=button], [type=submit], [type=reset])";
const BUTTONS = { left: 0, middle: 1, right: 2 };

let hovered: Element | undefined;
let pressed: Element | undefined;
/** The page cancelled the key that went down last, and with it that key's text. */
let keyRefused = false;

function fire(target: EventTarget, event: Event): boolean {
  ours.add(event);
  return target.dispatchEvent(event);
}

function common({ modifiers: bits = 0 }: Gesture): EventModifierInit {
  const held = { altKey: !!(bits & 1), ctrlKey: !!(bits & 2), metaKey: !!(bits & 4), shiftKey: !!(bits & 8) };
  return { bubbles: true, cancelable: true, composed: true, view: window, ...held };
}

/** A window that is behind tells its page of no change of focus. */
function moveFocus(to: Element | null): void {
  const from = focusedElement();
  if (from === to) return;
  if (to instanceof HTMLElement) to.focus({ preventScroll: true });
  else if (from instanceof HTMLElement) from.blur();
  if (document.hasFocus()) return;
  for (const [target, type] of [
    [from, "blur"],
    [from, "focusout"],
    [to, "focus"],
    [to, "focusin"],
  ] as const)
    if (target) fire(target, new FocusEvent(type, { bubbles: type.length > 5, composed: true }));
}

function focusableAround(element: Element | null): Element | null {
  return !element || element.matches(FOCUSABLE) ? element : focusableAround(parentOf(element));
}

function mouse(target: Element, gesture: Gesture): void {
  const { type, x: clientX, y: clientY, button = "left", buttons = 0, clickCount: detail = 0 } = gesture;
  const init = { ...common(gesture), clientX, clientY, button: BUTTONS[button], buttons, detail };
  const pointer = { ...init, pointerType: "mouse", isPrimary: true };
  const both = (name: string, to: Element, bubbles = true): boolean =>
    !fire(to, new PointerEvent(`pointer${name}`, { ...pointer, bubbles })) ||
    fire(to, new MouseEvent(`mouse${name}`, { ...init, bubbles }));
  if (hovered !== target) {
    if (hovered?.isConnected) both("out", hovered);
    for (let at = hovered ?? null; at && !at.contains(target); at = parentOf(at)) both("leave", at, false);
    both("over", target);
    for (let at: Element | null = target; at && !at.contains(hovered ?? null); at = parentOf(at))
      both("enter", at, false);
    hovered = target;
  }
  if (type === "mouseMoved") both("move", target);
  else if (type === "mousePressed") {
    pressed = target;
    if (both("down", target)) moveFocus(focusableAround(target));
    if (button === "right") fire(target, new PointerEvent("contextmenu", pointer));
  } else {
    both("up", target);
    let shared = pressed ?? null;
    while (shared && !shared.contains(target)) shared = parentOf(shared);
    if (shared) fire(shared, new PointerEvent(button === "left" ? "click" : "auxclick", pointer));
    if (shared && detail === 2) fire(shared, new MouseEvent("dblclick", init));
    pressed = undefined;
  }
}

function edit(field: Element, command: string, inputType: string, data?: string): void {
  const init = { bubbles: true, composed: true, inputType, data };
  if (fire(field, new InputEvent("beforeinput", { ...init, cancelable: true })))
    document.execCommand(command, false, data);
}

function enter(target: Element): void {
  const { form } = target as HTMLInputElement;
  if (target.matches(PRESSED_BY_ENTER)) (target as HTMLElement).click();
  else if (!(target instanceof HTMLInputElement)) edit(target, "insertParagraph", "insertParagraph");
  else if (form) {
    const submitter = [...form.elements].find((one) =>
      /^(submit|image)$/.test((one as HTMLInputElement).type),
    );
    if (submitter) (submitter as HTMLElement).click();
    else HTMLFormElement.prototype.requestSubmit.call(form);
  }
}

function tab(from: Element, backwards: boolean): void {
  const stops = [...document.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (one) => one === from || (one.tabIndex >= 0 && !one.matches(":disabled") && one.checkVisibility()),
  );
  moveFocus(stops[stops.indexOf(from as HTMLElement) + (backwards ? -1 : 1)] ?? null);
}

function keyboard(target: Element, gesture: Gesture): void {
  const { type, key, code, windowsVirtualKeyCode: keyCode, text, commands: [command] = [] } = gesture;
  const init = { ...common(gesture), key, code, keyCode };
  if (type === "insertText") return void (keyRefused || edit(target, "insertText", "insertText", text));
  if (type === "keyUp") return void fire(target, new KeyboardEvent("keyup", init));
  keyRefused = !fire(target, new KeyboardEvent("keydown", init));
  if (keyRefused || (text && !fire(target, new KeyboardEvent("keypress", init)))) return;
  if (command) document.execCommand(command);
  else if (text === "\r") enter(target);
  else if (key === "Tab") tab(target, Boolean(init.shiftKey));
  else if (key === "Backspace") edit(target, "delete", "deleteContentBackward");
  else if (key === "Delete") edit(target, "forwardDelete", "deleteContentForward");
  else if (text === " " && target.matches(PRESSED_BY_SPACE)) (target as HTMLElement).click();
  else if (text) edit(target, "insertText", "insertText", text);
}

/** Gives the gesture back, in that frame's coordinates, where it is for a frame within this one. */
export function synthesise(gesture: Gesture): Passed | undefined {
  const { x, y = 0 } = gesture;
  const target = x === undefined ? (focusedElement() ?? document.body) : elementAt(x, y);
  if (!target) return undefined;
  if (!target.matches("iframe, frame")) return void (x === undefined ? keyboard : mouse)(target, gesture);
  const [{ left, top }, { paddingLeft, paddingTop }] = [
    target.getBoundingClientRect(),
    getComputedStyle(target),
  ];
  const within = x !== undefined && {
    x: x - left - target.clientLeft - Number.parseFloat(paddingLeft),
    y: y - top - target.clientTop - Number.parseFloat(paddingTop),
  };
  return { frameId: firefox.runtime.getFrameId(target), gesture: { ...gesture, ...within } };
}
