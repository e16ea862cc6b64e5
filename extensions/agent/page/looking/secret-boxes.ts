import { attribute, fits, rawTextOf, rectOf, scrollHeightOf, scrollWidthOf, selectAll } from "./dom";
import { rangeOver } from "./ink";
import { isSecret, redact } from "./masking";
import { FIELDS } from "./roles";
import { lookAfresh } from "./sight";
import { parentOf } from "./tree";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What a field or a button draws that is no text node. */
function drawnText(element: Element): string {
  if (element instanceof HTMLSelectElement) {
    return [...(element.size > 1 || element.multiple ? element.options : element.selectedOptions)]
      .map((option) => option.label)
      .join("\n");
  }
  const typed = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return typed ? element.value || element.placeholder : "";
}

const holdsSecret = (text: string): boolean => redact(text) !== text;

/** The strings in a computed `content`, in which `attr()` is already filled in. */
function generatedText({ content }: CSSStyleDeclaration): string {
  return [...content.matchAll(/url\("(?:[^"\\]|\\.)*"\)|"((?:[^"\\]|\\.)*)"/g)]
    .map(([, text = ""]) => text.replace(/\\(?:[\da-f]{1,2} |(.))/g, (_escape, char = " ") => char))
    .join("");
}

/** Generated content has no rectangle to ask for. If positioned, it may lie outside its element. */
function positionedRect(element: Element, style: CSSStyleDeclaration): DOMRect[] {
  if (style.position !== "absolute" && style.position !== "fixed") return [];
  const sum = (...names: string[]) =>
    names.reduce((total, name) => total + (Number.parseFloat(style.getPropertyValue(name)) || 0), 0);
  let holder: Element | null = element;
  for (; holder; holder = parentOf(holder)) {
    const { position, transform } = getComputedStyle(holder);
    if (transform !== "none" || (style.position === "absolute" && position !== "static")) break;
  }
  const page = style.position === "fixed" ? { x: 0, y: 0 } : { x: -scrollX, y: -scrollY };
  const { x, y } = holder ? rectOf(holder) : page;
  const { e: shiftX, f: shiftY } = new DOMMatrix(style.transform);
  return [
    new DOMRect(
      x + shiftX + sum("left", "margin-left"),
      y + shiftY + sum("top", "margin-top"),
      sum("width", "padding-left", "padding-right"),
      sum("height", "padding-top", "padding-bottom"),
    ),
  ];
}

/** Where an element draws a secret as its alt text, or before or after its content. */
function generatedRects(element: Element): DOMRect[] {
  if (fits(element, "img,input[type=image]")) {
    return holdsSecret(attribute(element, "alt") ?? "") ? [rectOf(element)] : [];
  }
  const styles = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
  const [before = "", after = ""] = styles.map(generatedText);
  if (!(before + after).trim() || !Element.prototype.checkVisibility.call(element)) return [];
  // The element's own text may be a part of the secret, or its label.
  const own = (rawTextOf(element) ?? "").trim().slice(0, 200);
  const joined = holdsSecret(before + own + after) && !holdsSecret(own);
  if (!joined && !holdsSecret(before) && !holdsSecret(after)) return [];
  const rect = rectOf(element);
  rect.width = Math.max(rect.width, scrollWidthOf(element));
  rect.height = Math.max(rect.height, scrollHeightOf(element));
  return [rect, ...styles.flatMap((style) => positionedRect(element, style))];
}

/** Where secrets are drawn, in this frame's viewport coordinates. */
export function secretBoxes(): Rectangle[] {
  const scan = lookAfresh();
  const rects: DOMRect[] = [];
  for (const { element, role, tag } of scan.boxes.values()) {
    if (!FIELDS.has(role) && tag !== "input") continue;
    const text = drawnText(element);
    if (isSecret(element) || holdsSecret(text)) rects.push(rectOf(element));
  }
  // The scan leaves out an element with no size, whose generated content may be drawn all the same.
  for (const root of scan.roots) rects.push(...selectAll(root, "*").flatMap(generatedRects));
  for (const { node, masked } of scan.masked) {
    if (!node) continue;
    const range = rangeOver(node);
    // Offsets hold only where tidying took nothing out of the node.
    if (masked?.length === node.length) {
      range.setStart(node, masked.start);
      range.setEnd(node, Math.min(masked.end, node.length));
    }
    rects.push(...range.getClientRects());
  }
  return rects.filter((rect) => rect.width > 0).map(({ x, y, width, height }) => ({ x, y, width, height }));
}
