// Which parts of the page each cause touched, so that a changed line can be laid at one's door.

import { parentOf } from "../looking/tree";
import type { Cause } from "./causes";

/** Of several causes that touched one element, the first here counts. */
const SUREST: Cause[] = ["input", "unknown", "hover", "push", "routine"];
/** A line's words may sit this far below its element. */
const DEPTH = 4;

function mark(prints: WeakMap<Node, Cause>, node: Node, cause: Cause): void {
  const known = prints.get(node);
  if (!known || SUREST.indexOf(cause) < SUREST.indexOf(known)) prints.set(node, cause);
}

export class Footprints {
  /** The element came, went, or had an attribute changed: that bears on all inside it. */
  readonly #whole = new WeakMap<Node, Cause>();
  /** Words came or went in the element, or just below it. */
  readonly #words = new WeakMap<Node, Cause>();

  /** Whether the input changed any words. */
  worded = false;

  note(record: MutationRecord, cause: Cause): void {
    const { target, type } = record;
    if (type === "attributes") {
      const everything = target === document.body || target === document.documentElement;
      if (!everything || cause === "input") mark(this.#whole, target, cause);
      return;
    }
    const nodes = [...record.addedNodes, ...record.removedNodes];
    for (const node of nodes) mark(this.#whole, node, cause);
    if (type === "childList" && !nodes.some((node) => node.textContent)) return;
    this.worded ||= cause === "input";
    let at: Node | null = type === "childList" ? target : target.parentNode;
    for (let depth = 0; at && depth < DEPTH; depth++) {
      mark(this.#words, at, cause);
      at = at instanceof Element && getComputedStyle(at).display.startsWith("inline") ? parentOf(at) : null;
    }
  }

  /**
   * Gives the cause of an element's change, as the page stands now. There is none where no mutation is
   * behind it: a style rule or a property changed the element.
   */
  reader(): (element: Element | undefined) => Cause | undefined {
    const known = new Map<Element, Cause | undefined>();
    const around = (element: Element | null): Cause | undefined => {
      if (!element) return undefined;
      if (!known.has(element)) known.set(element, this.#whole.get(element) ?? around(parentOf(element)));
      return known.get(element);
    };
    return (element) => element && (this.#words.get(element) ?? around(element));
  }
}
