import { forgetSight } from "./sight";

const listening = new WeakSet<Element>();

/** Records that an element has a click listener, which a content script cannot see for itself. */
export function noteListener(element: Element): void {
  if (listening.has(element)) return;
  listening.add(element);
  forgetSight();
}

export function hasListener(element: Element): boolean {
  return listening.has(element);
}
