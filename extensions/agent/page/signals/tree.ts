// The page as it is drawn: through shadow roots, open or closed, and slots.

export const FIELDS =
  'input, textarea, select, [contenteditable]:not([contenteditable="false"]), [role="textbox"]';
export const BUTTONS =
  'button, input:is([type="submit"], [type="image"], [type="button"], [type="reset"]), [role="button"]';
const NOT_TYPED = /^(?:hidden|submit|image|button|reset|checkbox|radio|file|range|color)$/;
const MOST_ELEMENTS = 5000;

export function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** The element and those around it, innermost first. */
export function lineage(element: Element, most = 64): Element[] {
  const found = [];
  for (let at: Element | null = element; at && found.length < most; at = parentOf(at)) found.push(at);
  return found;
}

export function closest(element: Element, selector: string): Element | undefined {
  return lineage(element).find((ancestor) => ancestor.matches(selector));
}

function shadowOf(element: Element): ShadowRoot | null {
  // Asking for a closed root is slow, so only custom elements are asked.
  if (element.shadowRoot || !element.localName.includes("-") || !(element instanceof HTMLElement))
    return element.shadowRoot;
  return globalThis.chrome?.dom?.openOrClosedShadowRoot(element) ?? null;
}

/** Like `querySelectorAll`, and also in the shadow roots among the first elements of each tree. */
export function within(root: Element | ShadowRoot, selector: string): Element[] {
  // A form's fields can shadow its methods by their names.
  const query = (root instanceof Element ? Element : DocumentFragment).prototype.querySelectorAll;
  const found: Element[] = [...query.call(root, selector)];
  const all = query.call(root, "*");
  for (let index = -1; index < Math.min(all.length, MOST_ELEMENTS); index++) {
    const host = all[index] ?? root;
    const shadow = host instanceof Element && shadowOf(host);
    if (shadow) found.push(...within(shadow, selector));
  }
  return found;
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true });
}

export function isMultiline(element: Element): boolean {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable)
  );
}

export function takesText(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !NOT_TYPED.test(element.type);
  return isMultiline(element) || element.matches('[role="textbox"], [role="searchbox"]');
}

export function textFields(scope: Element): Element[] {
  return within(scope, FIELDS).filter(takesText);
}

/** The visible text, a line for each block or row, up to about `most` characters. */
export function textOf(root: Element, most: number, skip = "select, textarea"): string {
  let text = "";
  let budget = MOST_ELEMENTS;
  const visit = (node: Node): void => {
    if (node instanceof Text) text += node.data.replace(/\s+/g, " ");
    if (!(node instanceof Element) || (node !== root && node.matches(skip))) return;
    const { display, visibility } = getComputedStyle(node);
    if (display === "none" || visibility === "hidden") return;
    const edge =
      /^(?:inline|contents)$/.test(display) && node.localName !== "br"
        ? ""
        : /^inline|cell/.test(display)
          ? " "
          : "\n";
    text += edge;
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    for (const child of assigned.length ? assigned : (shadowOf(node) ?? node).childNodes) {
      if (text.length > most || budget-- < 0) break;
      visit(child);
    }
    if (/\S/.test(text.slice(-2)) || edge === "\n") text += edge;
  };
  visit(root);
  return text.replace(/ *\n\s*/g, "\n").trim();
}
