import { rectOf } from "./dom";
import { rangeOver } from "./ink";
import { isSecret, redact } from "./masking";
import { FIELDS } from "./roles";
import { lookAfresh } from "./sight";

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

/** Where secrets are drawn, in this frame's viewport coordinates. */
export function secretBoxes(): Rectangle[] {
  const scan = lookAfresh();
  const rects: DOMRect[] = [];
  for (const { element, role, tag } of scan.boxes.values()) {
    if (!FIELDS.has(role) && tag !== "input") continue;
    const text = drawnText(element);
    if (isSecret(element) || redact(text) !== text) rects.push(rectOf(element));
  }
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
