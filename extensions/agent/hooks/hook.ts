// Wraps a built-in, and speaks to the engine. What it needs is taken now, before a page can replace it.

import { HOOK_EVENT } from "./events";

export type Callback = (...args: unknown[]) => unknown;
type Wrapper = (native: Callback, self: unknown, args: unknown[]) => unknown;

export const { apply } = Reflect;
const { dispatchEvent, addEventListener } = EventTarget.prototype;
const Custom = CustomEvent;

/** True if a listener cancelled the event: that is the only way to reply across worlds. */
export const emit = (target: EventTarget, type: string, detail?: string): boolean =>
  !apply(dispatchEvent, target, [new Custom(type, { detail, cancelable: true, composed: true })]);

export const tell = (detail: string): boolean => emit(window, HOOK_EVENT, detail);

export function listen(
  target: unknown,
  type: unknown,
  listener: (event: Event) => void,
  capture = false,
): void {
  apply(addEventListener, target, [type, listener, capture]);
}

/** Wraps a method, or a property's setter. */
export function hook(owner: object, name: string, wrapper: Wrapper): void {
  const described = Object.getOwnPropertyDescriptor(owner, name);
  const part = described?.set ? "set" : "value";
  if (described)
    Object.defineProperty(owner, name, { [part]: new Proxy(described[part], { apply: wrapper }) });
}
