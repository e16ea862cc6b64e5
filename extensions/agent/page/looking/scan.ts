// One pass over the document, which yields the tree of what a person could see.

import { meets } from "./area";
import { Box, eachBox, type Words } from "./box";
import { buriedIn } from "./cover";
import { attribute, fits, rectOf, rootElementOf, selectAll, tagOf, typeOf } from "./dom";
import { linksOn, placeOn } from "./image-maps";
import { isLegible } from "./ink";
import { isSecret, maskWords } from "./masking";
import { CONTROLS, declaredRole, isEditingHost } from "./roles";
import { childrenOf, shadowOf } from "./tree";
import { boxOf, hidesContent, withholds } from "./visibility";

/** What these hold in the DOM is not what they draw. */
const OPAQUE = new Set("input textarea select iframe frame img video audio canvas progress meter".split(" "));
const REVEALABLE = "a,button,[role=button],:has(> a,> button,> * > a,> * > button)";
const ICON_SIZE = 40;
/** The parser nests no deeper than 512, and a script that does is not laid out either. */
const DEEPEST = 600;
// Zero-width marks, direction overrides and tag characters carry text that nobody sees. Joiners stay.
const UNSEEN = /[\u00ad\u200b\u2060-\u2064\ufeff\u202a-\u202e\ufdd0\u{e0000}-\u{e007f}]/gu;
const UNTIDY = /[^\S ]| {2}|[\u00ad\u200b\u2060-\u2064\u202a-\u202e\ufdd0\udb40]/;

export function withoutUnseen(text: string): string {
  return text.replace(UNSEEN, "");
}

export class Scan {
  readonly root: Box;
  readonly boxes = new Map<Element, Box>();
  readonly roots: (Document | ShadowRoot)[] = [document];
  readonly frames: Box[] = [];
  readonly masked: Words[];
  private readonly labels: Box[] = [];

  constructor() {
    // A document that has only just committed has no root element yet.
    const element = rootElementOf(document) ?? new Image();
    this.root = this.visit(element, null, 0) ?? bareBox(element, null);
    for (const label of this.labels) this.tie(label);
    this.masked = maskWords(this.root, this.roots);
  }

  private visit(element: Element, parent: Box | null, depth: number): Box | null {
    let box = boxOf(element, parent);
    if (!box?.shown && parent && isStyledInput(element, parent)) box = bareBox(element, parent);
    const unseen = !box && parent && unseenCombobox(element, parent);
    if (unseen && unseen !== element) return this.visit(unseen, parent, depth + 1);
    if (unseen) box = bareBox(element, parent);
    if (!box || depth > DEEPEST) return null;
    box.role = declaredRole(element, box.tag, parent);
    if (!isLeaf(box)) this.fill(box, depth);
    else if (box.tag === "img" && box.shown) this.addMap(box);
    if (!box.shown) {
      if (!box.holdsText && !box.children.some((child) => child instanceof Box)) return null;
      box.onScreen ||= box.children.some((child) => child instanceof Box && child.onScreen);
      box.shown = box.painted && CONTROLS.has(box.role);
    }
    box.holdsControl ||= box.shown && CONTROLS.has(box.role);
    box.pointer = box.style.cursor === "pointer";
    this.boxes.set(element, box);
    if (box.tag === "label") this.labels.push(box);
    else if (box.role === "iframe") this.frames.push(box);
    return box;
  }

  private fill(box: Box, depth: number): void {
    const shadow = shadowOf(box.element, box.tag);
    if (shadow) this.roots.push(shadow);
    let layered = false;
    for (const node of childrenOf(box.element, shadow)) {
      if (withholds(box, node)) continue;
      const type = typeOf(node);
      if (type === Node.TEXT_NODE) addWords(box, node as Text);
      else if (node instanceof HTMLBRElement) box.children.push({ node: null, text: "\n" });
      else if (type === Node.ELEMENT_NODE) {
        const child = this.visit(node as Element, box, depth + 1);
        if (child) adopt(box, child);
        else box.conceals ||= fits(node as Element, REVEALABLE);
        layered ||= child !== null && child.anchor === child;
      }
    }
    if (layered && box.holdsText) this.drop(box, buriedIn(box));
  }

  private addMap(picture: Box): void {
    for (const link of linksOn(picture.element)) {
      const box = bareBox(link, picture);
      box.rect = placeOn(picture.element, link);
      if (this.boxes.has(link) || !meets(box.rect, picture.rect)) continue;
      box.spaced = picture.holdsControl = true;
      picture.children.push(box);
      this.boxes.set(link, box);
    }
  }

  private drop(box: Box, buried: Set<Box>): void {
    if (!buried.size) return;
    box.children = box.children.filter((child) => !buried.has(child as Box));
    for (const child of buried) eachBox(child, ({ element }) => this.boxes.delete(element));
  }

  /** Joins a label to its field, and lets it stand in for a tick box or file input that is hidden. */
  private tie(label: Box): void {
    const control = (label.element as HTMLLabelElement).control;
    if (!control) return;
    let field = this.boxes.get(control);
    if (!field && label.shown && isStylable(control) && attribute(control, "aria-hidden") !== "true") {
      field = bareBox(control, label);
      this.boxes.set(control, field);
      label.children.unshift(field);
      for (let at: Box | null = label; at && !at.holdsControl; at = at.parent) at.holdsControl = true;
    }
    if (!field) return;
    label.field = field;
    field.labels = [...(field.labels ?? []), label];
  }
}

/** A box for an element that is not drawn, in the place of what stands in for it. */
export function bareBox(element: Element, standIn: Box | null): Box {
  const rect = standIn?.rect ?? rectOf(element);
  const box = new Box(element, tagOf(element), standIn, getComputedStyle(element), rect);
  box.shown = standIn !== null;
  box.onScreen = standIn?.onScreen ?? false;
  box.role = declaredRole(element, box.tag, standIn);
  box.holdsControl = box.shown;
  return box;
}

function isStylable(element: Element): boolean {
  return element instanceof HTMLInputElement && /^(?:checkbox|radio|file)$/.test(element.type);
}

/** A transparent input, laid over the drawing that a person takes for it. */
function isStyledInput(element: Element, parent: Box): boolean {
  const select = element instanceof HTMLSelectElement;
  if (!(select || isStylable(element)) || !parent.shown) return false;
  if (attribute(element, "aria-hidden") === "true") return false;
  return getComputedStyle(element).visibility === "visible" && meets(rectOf(element), parent.rect);
}

/** The empty, transparent input that takes the focus for a select which a page draws itself. */
function unseenCombobox(element: Element, parent: Box): Element | null {
  if (!(parent.shown || parent.parent?.shown) || parent.rect.bottom - parent.rect.top > 2 * ICON_SIZE)
    return null;
  const input = element instanceof HTMLInputElement ? element : selectAll(element, ":scope > input")[0];
  const unseen = input instanceof HTMLInputElement && input.role === "combobox" && input.value === "";
  return unseen && input.checkVisibility({ visibilityProperty: true }) && !input.closest("[inert]")
    ? input
    : null;
}

function isLeaf(box: Box): boolean {
  if (OPAQUE.has(box.tag) || hidesContent(box)) return true;
  if (box.role === "textbox" && isEditingHost(box.element)) return isSecret(box.element);
  if (box.tag !== "svg" || box.rect.right - box.rect.left > ICON_SIZE) return false;
  return selectAll(box.element, "text").length === 0;
}

function addWords(box: Box, node: Text): void {
  const raw = node.data;
  if (!/\S/.test(raw)) {
    if (raw) box.children.push({ node, text: raw.includes("\n") && isCode(box) ? raw : " " });
    return;
  }
  if (!isLegible(node, box)) return;
  let text = raw;
  if (UNTIDY.test(raw)) {
    text = withoutUnseen(raw);
    if (!box.style.whiteSpaceCollapse.startsWith("preserve")) text = text.replace(/\s+/g, " ");
  }
  if (box.style.getPropertyValue("-webkit-text-security") !== "none") text = "[secret]";
  box.children.push({ node, text });
  box.holdsText = true;
}

function isCode(box: Box): boolean {
  return box.tag === "pre" || box.tag === "code" || box.parent?.tag === "pre" || box.parent?.tag === "code";
}

function adopt(box: Box, child: Box): void {
  const before = box.children.at(-1);
  if (!child.block && before instanceof Box) child.spaced = child.rect.left - before.rect.right > 2;
  box.children.push(child);
  box.holdsText ||= child.holdsText;
  box.holdsControl ||= child.holdsControl;
  box.conceals ||= child.conceals && !child.holdsText;
}
