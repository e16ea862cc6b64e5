// A form's fields shadow its properties (`<input name="parentNode">`), also for a content script.
// So whatever is read from an element of unknown kind is read through the prototype.

function getter<T, K extends keyof T>(prototype: T, key: K): (from: T) => T[K] {
  const get = Object.getOwnPropertyDescriptor(prototype, key)?.get as (this: T) => T[K];
  return (from) => get.call(from);
}

export const typeOf = getter(Node.prototype, "nodeType");
export const firstChildOf = getter(Node.prototype, "firstChild");
export const nextOf = getter(Node.prototype, "nextSibling");
export const parentNodeOf = getter(Node.prototype, "parentNode");
export const rawTextOf = getter(Node.prototype, "textContent");
export const isConnected = getter(Node.prototype, "isConnected");
export const tagOf = getter(Element.prototype, "localName");
export const openShadowOf = getter(Element.prototype, "shadowRoot");
export const scrollLeftOf = getter(Element.prototype, "scrollLeft");
export const scrollTopOf = getter(Element.prototype, "scrollTop");
export const scrollWidthOf = getter(Element.prototype, "scrollWidth");
export const scrollHeightOf = getter(Element.prototype, "scrollHeight");
export const clientWidthOf = getter(Element.prototype, "clientWidth");
export const clientHeightOf = getter(Element.prototype, "clientHeight");
export const rootElementOf = getter(Document.prototype, "documentElement");
export const activeElementOf = getter(Document.prototype, "activeElement");
export const readyStateOf = getter(Document.prototype, "readyState");

const { getAttribute, hasAttributes, getBoundingClientRect, matches, getAnimations } = Element.prototype;

export function attribute(element: Element, name: string): string | null {
  return getAttribute.call(element, name);
}

export function hasAnyAttribute(element: Element): boolean {
  return hasAttributes.call(element);
}

export function rectOf(element: Element): DOMRect {
  return getBoundingClientRect.call(element);
}

export function fits(element: Element, selector: string): boolean {
  return matches.call(element, selector);
}

export function animationsOf(element: Element): Animation[] {
  return getAnimations.call(element);
}

export function selectAll(root: Document | ShadowRoot | Element, selector: string): Element[] {
  const kind = root instanceof Element ? Element : root instanceof Document ? Document : DocumentFragment;
  return [...(kind.prototype as ParentNode).querySelectorAll.call(root, selector)];
}

/** The elements that an attribute such as `aria-labelledby` points to. */
export function referenced(element: Element, name: string): Element[] {
  const ids = attribute(element, name);
  if (!ids) return [];
  const root = Node.prototype.getRootNode.call(element);
  const { getElementById } = root instanceof ShadowRoot ? DocumentFragment.prototype : Document.prototype;
  if (!(root instanceof ShadowRoot || root instanceof Document)) return [];
  return ids.split(/\s+/, 16).flatMap((id) => getElementById.call(root, id) ?? []);
}
