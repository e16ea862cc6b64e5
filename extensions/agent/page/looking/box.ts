// What a person could see of one document, as a tree. All that a model reads is made from this tree and
// not from the DOM, so hidden text and secrets are dealt with once.

import type { Area } from "./area";

export class Box {
  children: (Box | Words)[] = [];
  /** The element itself can be seen. One that cannot may still hold one that can. */
  shown = false;
  /** Not `visibility: hidden`. */
  painted = true;
  block = false;
  /** Stands apart from the inline box before it, with no white space between them. */
  spaced = false;
  pointer = false;
  opacity = 1;
  /** Drawn over the page and not moved by scrolling. */
  fixed = false;
  scrolls = false;
  clips = false;
  onScreen = false;
  /** Where what it holds can be seen, after scrolling if need be. */
  reach: Area;
  /** Where what it holds can be seen now. */
  port: Area;
  /** The nearest box that absolutely positioned descendants are laid out in. */
  anchor: Box | null = null;
  /** The role that tag and attributes give; empty for none. */
  role = "";
  /** A control of any kind, or a box that holds one. */
  holdsControl = false;
  holdsText = false;
  /** Holds a control that is hidden, perhaps until the pointer is over it. */
  conceals = false;
  /** The visible labels of a field. */
  labels?: Box[];
  /** For a label: the field that it names. */
  field?: Box;

  // Worked out on first use.
  ink?: boolean;
  backdrop?: number[] | null;
  text?: string;
  name?: string;
  clickable?: boolean;
  shape?: string;
  shapes?: Map<string, number>;
  pieces?: string[];
  pieceCounts?: Map<string, number>;
  marks?: string[];
  card?: Box | null;

  constructor(
    readonly element: Element,
    readonly tag: string,
    public parent: Box | null,
    readonly style: CSSStyleDeclaration,
    public rect: Area,
  ) {
    this.reach = rect;
    this.port = rect;
  }
}

export interface Words {
  /** Null for a line break. */
  node: Text | null;
  /** Redacted, once the scan is complete. */
  text: string;
  /** The stretch that held secrets, and the length of the text before they were masked. */
  masked?: { start: number; end: number; length: number };
}

export function boxesIn(box: Box): Box[] {
  return box.children.filter((child) => child instanceof Box);
}

/** Visits the box and all within, in document order. Returning false skips what a box holds. */
export function eachBox(box: Box, visit: (box: Box) => boolean | undefined): void {
  if (visit(box) === false) return;
  for (const child of box.children) if (child instanceof Box) eachBox(child, visit);
}

export function closest(box: Box | null, test: (box: Box) => boolean): Box | null {
  for (let at = box; at; at = at.parent) if (test(at)) return at;
  return null;
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function shortened(text: string, most: number): string {
  return text.length <= most
    ? text
    : `${text
        .slice(0, most - 1)
        .toWellFormed()
        .trimEnd()}…`;
}

/** The visible text, with a line break around each block. */
export function linesOf(box: Box): string {
  if (box.text !== undefined) return box.text;
  let text = "";
  for (const child of box.children) {
    if (!(child instanceof Box)) text += child.text;
    else if (child.block) text += `\n${linesOf(child)}\n`;
    else text += (child.spaced ? " " : "") + linesOf(child);
  }
  box.text = text;
  return text;
}

export function textOf(box: Box): string {
  return box.holdsText ? tidy(linesOf(box)) : "";
}
