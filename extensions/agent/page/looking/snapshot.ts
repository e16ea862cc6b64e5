// The outline of one document, as flat lines in document order.

import { Box, boxesIn, closest, textOf, tidy } from "./box";
import { isCard } from "./cards";
import { isClickable, isControl, takesFocus } from "./clickable";
import { attribute, clientHeightOf, scrollHeightOf } from "./dom";
import { idOfBox, placeOf } from "./elements";
import {
  headingLevel,
  isHolder,
  isHoverable,
  isOneControl,
  isOverlay,
  isWrapper,
  namesItsField,
  portions,
  rowText,
} from "./layout";
import type { Line } from "./line";
import { holdsOtherControl, labelOf, nameOfBox } from "./names";
import { DIALOGS, FIELDS, isEditingHost, LANDMARKS, TOGGLES } from "./roles";
import { roleOfBox } from "./semantics";
import { JUST_NOW_MS, look } from "./sight";
import { isSelected, optionLabel, optionsOf, stateOf, valueOfBox } from "./states";

export type { Line };

const LONGEST_CARD = 120;
const MOST_OPTIONS = 20;
const MEDIA = new Set(["iframe", "canvas", "video", "audio"]);

class Outliner {
  readonly lines: Line[] = [];
  /** The open holders: a heading's level, or 0 for any other. */
  private open: number[] = [];
  /** Headings inside a holder or a card close none outside it. */
  private floor = 0;
  private run = "";
  private runHolder: Box | null = null;
  /** Above zero, a line already says the text. */
  private muted = 0;
  private inDialog = 0;
  private inOverlay = 0;
  private lastLink: { href: string; line: Line; worded: boolean } | null = null;

  constructor(private readonly placed: boolean) {}

  visit(box: Box): void {
    const overlays = this.placed && isOverlay(box) ? 1 : 0;
    if (overlays) this.flush();
    this.inOverlay += overlays;
    this.dispatch(box);
    this.inOverlay -= overlays;
  }

  private dispatch(box: Box): void {
    const { role } = box;
    if (role === "heading") this.heading(box);
    else if (role === "row") this.row(box);
    else if (isControl(box) && !isWrapper(box)) this.control(box);
    else if (box.shown && MEDIA.has(role)) this.emit(box, nameOfBox(box));
    else if (role === "img" && !box.holdsControl) this.picture(box);
    else if (role === "progressbar" || role === "meter") this.gauge(box);
    else if (isHolder(box)) this.holder(box);
    else if (box.field && namesItsField(box)) this.quietly(box);
    else this.content(box);
  }

  flush(): void {
    const text = tidy(this.run);
    const holder = this.runHolder;
    this.run = "";
    this.runHolder = null;
    // The commas and bars between links say nothing.
    if (!holder || /^[\s|,.·•:;/()[\]›»\ue000-\uf8ff–—-]*$/.test(text)) return;
    const last = this.lines.at(-1);
    if (last?.name === text && (TOGGLES.has(last.role) || FIELDS.has(last.role))) return;
    const block = closest(holder, (box) => box.block) ?? holder;
    // Text has no ref, unless it is all there is to hover over.
    const hoverable = [holder, block, block.parent].some((box) => box && isHoverable(box));
    const id = hoverable ? idOfBox(block) : placeOf(block.element);
    for (const name of portions(text)) {
      this.push(hoverable ? { id, role: "text", name } : { id, role: "text", name, plain: true }, holder);
    }
  }

  private push(line: Line, box: Box): Line {
    if (this.open.length) line.depth = this.open.length;
    if (this.placed && box.onScreen) line.near = true;
    if (this.placed && (this.inDialog || (this.inOverlay && box.onScreen))) line.over = true;
    this.lines.push(line);
    return line;
  }

  private emit(box: Box, name: string, state = ""): Line {
    this.flush();
    const line: Line = { id: idOfBox(box), role: roleOfBox(box), name };
    if (state) line.state = state;
    return this.push(line, box);
  }

  private content(box: Box): void {
    if (box.block) this.flush();
    else if (box.spaced) this.run += " ";
    const { floor } = this;
    const depth = this.open.length;
    const encloses = box.block && (box.tag === "section" || isCard(box)) && box.role !== "paragraph";
    const before = this.lines.length;
    for (const child of box.children) {
      if (child instanceof Box) this.visit(child);
      else if (this.muted) continue;
      else if (!child.node) this.flush();
      else {
        this.run += child.text;
        if (child.text !== " ") this.runHolder ??= box;
      }
    }
    if (box.block) this.flush();
    // A heading's section ends with the card that it heads, unless the card is only its wrapping.
    if (encloses && this.lines.length - before > 1)
      this.open.length = Math.min(this.open.length, Math.max(depth, floor));
  }

  private quietly(box: Box): void {
    this.flush();
    this.muted++;
    this.content(box);
    this.muted--;
  }

  private under(fill: () => void): void {
    const { floor } = this;
    const depth = this.open.length;
    this.floor = this.open.push(0);
    fill();
    this.flush();
    this.open.length = depth;
    this.floor = floor;
  }

  private holder(box: Box): void {
    const dialog = DIALOGS.has(box.role) ? 1 : 0;
    this.flush();
    // A landmark is no part of the section before it.
    if (dialog || (LANDMARKS.has(box.role) && !/^(?:form|search|region)$/.test(box.role)))
      this.open.length = this.floor;
    this.inDialog += dialog;
    const name =
      box.role && box.role !== "listitem" && box.role !== "paragraph" ? nameOfBox(box) : labelOf(box);
    const sideways = box.scrolls && scrollHeightOf(box.element) <= clientHeightOf(box.element) + 1;
    this.emit(box, name, box.scrolls ? `scrollable${sideways ? " sideways" : ""}` : "");
    this.under(() => this.content(box));
    this.inDialog -= dialog;
  }

  private heading(box: Box): void {
    this.flush();
    const level = headingLevel(box);
    while (this.open.length > this.floor && (this.open.at(-1) ?? 0) >= level) this.open.pop();
    const name = nameOfBox(box);
    const before = this.lines.length;
    const line =
      name && !this.muted
        ? this.emit(box, name, isClickable(box) ? stateOf(box, name, false) || "clickable" : "")
        : null;
    if (!line) return void this.content(box);
    this.open.push(level);
    if (textOf(box).length > name.length) this.content(box);
    else this.quietly(box);
    // A heading that is one link is said once, by the link.
    const only = this.lines[before + 1];
    if (only && this.lines.length === before + 2 && only.name === name && level > 1) {
      this.lines.splice(before, 1);
      if (line.depth) only.depth = line.depth;
      else delete only.depth;
    }
  }

  private row(box: Box): void {
    const text = this.muted ? null : rowText(box);
    const clickable = isClickable(box);
    if (!text) return void (clickable ? this.control(box) : this.content(box));
    // A calendar's days, each a control, need no line to repeat them.
    const worded = boxesIn(box).filter((cell) => cell.holdsText);
    if (worded.every((cell) => (worded.length === 1 || textOf(cell).length < 3) && isOneControl(cell)))
      return void this.content(box);
    this.flush();
    const state = isSelected(box) ? "selected" : "";
    if (clickable || (!box.holdsControl && boxesIn(box).some(isHoverable))) this.emit(box, text, state);
    else
      this.push(
        { id: placeOf(box.element), role: "row", name: text, plain: true, ...(state && { state }) },
        box,
      );
    this.under(() => this.quietly(box));
  }

  private picture(box: Box): void {
    const name = this.muted ? "" : nameOfBox(box);
    if (name && name !== this.lines.at(-1)?.name) this.emit(box, name);
    else if (box.holdsText) this.content(box);
  }

  private gauge(box: Box): void {
    const value = valueOfBox(box);
    this.emit(box, nameOfBox(box), value && `value=${JSON.stringify(value.slice(0, 100))}`);
  }

  private control(box: Box): void {
    const { element, role } = box;
    const name = nameOfBox(box);
    const editor = isEditingHost(element);
    const holds = !editor && holdsOtherControl(box);
    const lengthy = !FIELDS.has(role) && name.endsWith("…") && !labelOf(box);
    this.flush();
    // The text that gave a field its name is said once.
    const last = this.lines.at(-1);
    if (last?.role === "text" && last.name === name && (FIELDS.has(role) || box.tag === "input"))
      this.lines.pop();
    const line = this.emit(
      box,
      lengthy ? `${name.slice(0, LONGEST_CARD / 2).toWellFormed()}…` : name,
      stateOf(box, name, !holds && !lengthy),
    );
    if (element instanceof HTMLSelectElement) listOptions(line, element);
    if (role === "link") this.dropTwin(box, line);
    if (holds || lengthy || role === "listbox")
      this.under(() => this.inside(box, lengthy || isClickable(box) || role === "listbox"));
    else if (!editor && !FIELDS.has(role) && box.children.length) this.listeners(box);
  }

  private inside(box: Box, worded: boolean): void {
    const first = this.lines.length;
    if (worded) this.content(box);
    else this.quietly(box);
    const [own, next] = [this.lines[first - 1], this.lines[first]];
    // A tab or a menu's item often holds nothing but a link of its own name.
    const repeats =
      next?.role === "text" ||
      (next?.role === "link" && this.lines.length === first + 1 && own?.role !== "clickable");
    if (repeats && next.name === own?.name) this.lines.splice(first, 1);
  }

  /** An icon in a clickable row may do something else than the row. */
  private listeners(box: Box): void {
    if (!isClickable(box)) return;
    const visit = (at: Box) => {
      for (const child of boxesIn(at)) {
        // A slider's handle takes the keys, and its track the clicks.
        const handle = !box.holdsText && takesFocus(child) && !takesFocus(box);
        if (isClickable(child) && (handle || textOf(child) !== textOf(box))) this.control(child);
        else visit(child);
      }
    };
    this.under(() => visit(box));
  }

  /** A story's picture and its title lead to the same place. */
  private dropTwin(box: Box, line: Line): void {
    const href = attribute(box.element, "href") ?? "";
    const last = this.lastLink;
    this.lastLink = { href, line, worded: box.holdsText };
    if (!last || last.href !== href || href.length < 2 || /^(?:#|javascript:)/.test(href)) return;
    const at = this.lines.lastIndexOf(last.line);
    if (at < this.lines.length - 3) return;
    if (
      !last.worded &&
      box.holdsText &&
      (this.lines[at + 1]?.depth ?? 0) <= (last.line.depth ?? 0) + 1 &&
      at === this.lines.length - 2
    ) {
      this.lines.splice(at, 1);
    }
  }
}

function listOptions(line: Line, select: HTMLSelectElement): void {
  const options = optionsOf(select);
  line.options = options.slice(0, MOST_OPTIONS).map(optionLabel);
  line.optionCount = options.length;
}

/** The lines of a box and all within. With `placed`, they say what is on screen. */
export function linesIn(box: Box, placed: boolean): Line[] {
  const outliner = new Outliner(placed);
  outliner.visit(box);
  outliner.flush();
  return outliner.lines;
}

/** The same lines for the same page, however it is scrolled. */
export function takeSnapshot(): Line[] {
  return linesIn(look(JUST_NOW_MS).root, false);
}
