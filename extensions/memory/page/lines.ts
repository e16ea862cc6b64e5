// The text that a person can see, a line for each block. No field or composer is ever read.

import type { Box } from "../../agent/page/looking/box";
import { attribute, fits } from "../../agent/page/looking/dom";
import { isLegible } from "../../agent/page/looking/ink";
import { childrenOf, shadowOf } from "../../agent/page/looking/tree";
import { boxOf, hidesContent, loneBoxOf, withholds } from "../../agent/page/looking/visibility";

const INPUT =
  'input, textarea, select, output, [contenteditable]:not([contenteditable="false"]), [role="textbox"], [role="searchbox"], [role="log"], .monaco-editor, .CodeMirror, .ace_editor';
/** What these hold is a fallback, and is not drawn. */
const REPLACED = /^(?:audio|video|canvas|iframe|object)$/;
const SLICE_MS = 6;

export interface Line {
  text: string;
  /** The block that it is in. */
  box: Box;
  /** How much of it is in links or buttons. */
  linked: number;
}

export interface Bounds {
  nodes: number;
  characters: number;
  skip?: string;
}

interface Step {
  box: Box;
  block: Box;
  isLinked: boolean;
  rest: Node[];
}

export class Reading {
  readonly lines: Line[] = [];
  hasHiddenText = false;
  readonly #stack: Step[] = [];
  #line?: Line;
  #characters = 0;
  #nodes = 0;

  constructor(
    root: Element,
    private readonly bounds: Bounds,
  ) {
    const box = (root as HTMLElement).isContentEditable ? null : loneBoxOf(root);
    if (box) this.#enter(box);
  }

  /** Reads one node. False once there is no more. */
  step(): boolean {
    const step = this.#stack.at(-1);
    if (!step || this.#nodes++ >= this.bounds.nodes || this.#characters >= this.bounds.characters) {
      this.#endLine();
      return false;
    }
    const node = step.rest.pop();
    if (!node) {
      this.#stack.pop();
      this.#part(step.box);
    } else if (withholds(step.box, node)) this.#noteHidden(node);
    else if (node instanceof Text) this.#addText(node, step);
    else if (node instanceof Element) {
      const box = boxOf(node, step.box);
      if (box) this.#enter(box);
      else this.#noteHidden(node);
    }
    return true;
  }

  #enter(box: Box): void {
    const { element, tag } = box;
    const above = this.#stack.at(-1);
    this.#part(box);
    if (REPLACED.test(tag) || fits(element, INPUT) || hidesContent(box)) return;
    if (above && this.bounds.skip && fits(element, this.bounds.skip)) return;
    box.role = attribute(element, "role") ?? (/^h[1-6]$/.test(tag) ? "heading" : tag === "tr" ? "row" : "");
    if (above) above.box.children.push(box);
    this.#stack.push({
      box,
      block: box.block || !above ? box : above.block,
      isLinked: above?.isLinked || tag === "a" || tag === "button",
      rest: childrenOf(element, shadowOf(element, tag)).reverse(),
    });
  }

  /** What parts a box from its neighbours. */
  #part(box: Box): void {
    if (box.block || box.tag === "br") this.#endLine();
    else if (this.#line && box.style.display.startsWith("inline-")) this.#line.text += " ";
  }

  #addText(node: Text, { box, block, isLinked }: Step): void {
    const isBlank = !/\S/.test(node.data);
    if (isBlank && !this.#line) return;
    if (!isBlank && !isLegible(node, box)) {
      this.#noteHidden(node);
      return;
    }
    const text = node.data.slice(0, this.bounds.characters);
    this.#line ??= { text: "", box: block, linked: 0 };
    this.#line.text += text;
    if (isBlank) return;
    if (isLinked) this.#line.linked += text.trim().length;
    box.children.push({ node, text });
    for (let at: Box | null = box; at && !at.holdsText; at = at.parent) at.holdsText = true;
  }

  #endLine(): void {
    if (!this.#line) return;
    const text = this.#line.text.replace(/\s+/g, " ").trim();
    this.lines.push({ ...this.#line, text });
    this.#characters += text.length;
    this.#line = undefined;
  }

  #noteHidden(node: Node): void {
    if (this.hasHiddenText || /^(?:SCRIPT|STYLE|NOSCRIPT|TEMPLATE|#comment)$/i.test(node.nodeName)) return;
    this.hasHiddenText = /\S/.test(node.textContent ?? "");
  }
}

/** For a control or a heading, which is small enough to read at once. */
export function linesIn(element: Element): Line[] {
  const reading = new Reading(element, { nodes: 150, characters: 600 });
  while (reading.step());
  return reading.lines;
}

const nextTask = (): Promise<unknown> =>
  globalThis.scheduler?.postTask(() => {}, { priority: "background" }) ??
  new Promise((resolve) => setTimeout(resolve));

/** Does `step` until it is done, a few milliseconds at a time. False if it was no longer wanted. */
export async function inSlices(step: () => boolean, isWanted: () => boolean): Promise<boolean> {
  for (await nextTask(); isWanted(); await nextTask()) {
    const until = performance.now() + SLICE_MS;
    while (performance.now() < until) if (!step()) return true;
  }
  return false;
}
