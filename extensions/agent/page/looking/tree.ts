// The composed tree: the page as it is drawn, through slots and through open and closed shadow roots.

import { activeElementOf, firstChildOf, nextOf, openShadowOf, parentNodeOf, selectAll, tagOf } from "./dom";

// https://dom.spec.whatwg.org/#valid-shadow-host-name
const HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

export function shadowOf(element: Element, tag = tagOf(element)): ShadowRoot | null {
  if (!(HOSTS.has(tag) || tag.includes("-")) || !(element instanceof HTMLElement)) return null;
  return openShadowOf(element) ?? chrome.dom.openOrClosedShadowRoot(element) ?? null;
}

export function parentOf(node: Node): Element | null {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const shadow = shadowOf(parent);
  if (!shadow) return parent;
  // `assignedSlot` is null where the root is closed.
  const slots = selectAll(shadow, "slot") as HTMLSlotElement[];
  return slots.find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

export function childrenOf(element: Element, shadow: ShadowRoot | null): Node[] {
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length) return children;
  for (let child = firstChildOf(shadow ?? element); child; child = nextOf(child)) children.push(child);
  return children;
}

/** Whether the node is the ancestor or is drawn inside it. */
export function holds(ancestor: Node, node: Node): boolean {
  for (let at: Node | null = node; at; at = parentOf(at)) if (at === ancestor) return true;
  return false;
}

function innermost(start: Element | null, step: (root: ShadowRoot) => Element | null): Element | null {
  let element = start;
  while (element) {
    const shadow = shadowOf(element);
    const inner = shadow && step(shadow);
    if (!inner || inner === element || Node.prototype.getRootNode.call(inner) !== shadow) break;
    element = inner;
  }
  return element;
}

export function elementAt(x: number, y: number): Element | null {
  const outer = Document.prototype.elementFromPoint.call(document, x, y);
  return innermost(outer, (root) => root.elementFromPoint(x, y));
}

export function focusedElement(): Element | null {
  return innermost(activeElementOf(document), (root) => root.activeElement);
}
