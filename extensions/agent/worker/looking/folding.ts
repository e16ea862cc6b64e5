// Chooses what an outline shows. A first look has what is in a dialog or on screen, then the start of every
// section; the pages after it have all the rest, in document order.

import type { Line } from "../../page/looking/line";
import { fitted, jsonLength, spell } from "./wording";

/** Characters of JSON, which leaves room in an answer for address, title, cursor and metadata. */
export const ROOM = 8400;
/** Estimated tokens. A page that needs no more than WHOLE is shown whole. */
const WHOLE = 2300;
const FOLDED = 1900;
const ON_SCREEN = 1450;
const BRIEF = 140;
const DEEPEST_INDENT = 8;
const WIDEST_REF = 9_999_999;
const FOLD_LINE = 48;
const MARGINS = new Set(["banner", "navigation", "contentinfo", "complementary"]);
const SIGNPOSTS = /^(?:heading|main|form|search|banner|navigation|contentinfo|complementary)$/;
const WANTED = /^(?:textbox|searchbox|combobox|listbox|spinbutton|checkbox|radio|switch|slider|button|tab)$/;

/** From the first index up to, and without, the second. */
export type Span = [number, number];

export interface Page {
  text: string;
  /** Where the next page starts, and what was shown already from there on. */
  next?: { start: number; shown: Span[] };
}

type RefOf = (index: number) => number;

function written(line: Line, ref: number, brief: boolean): string {
  const indent = " ".repeat(Math.min(line.depth ?? 0, DEEPEST_INDENT));
  const text = spell(line, line.plain ? null : ref);
  const room = brief && line.plain ? BRIEF : ROOM / 2;
  const part = fitted(text, room);
  return indent + (part.length < text.length ? `${part}…` : text);
}

/** Near enough for any tokenizer: a ref costs three, and a character outside Latin about one. */
function tokensOf(text: string): number {
  return 3 + text.length / 4.4 + (text.match(/[^ -\u024f]|[\d|]/g)?.length ?? 0) * 0.55;
}

function parentsOf(lines: Line[]): number[] {
  const open: number[] = [];
  return lines.map((line, index) => {
    while (open.length && (lines[open.at(-1) as number]?.depth ?? 0) >= (line.depth ?? 0)) open.pop();
    const parent = open.at(-1) ?? -1;
    open.push(index);
    return parent;
  });
}

function tierOf(line: Line): number {
  return line.over ? 0 : line.near ? 1 : 2;
}

/** Lower comes first. A line's turn comes later the further down its section it is, and in a page's margins. */
function turnsOf(lines: Line[], parents: number[]): number[] {
  const turns: number[] = [];
  const margin: boolean[] = [];
  const counts = new Map<number, number>();
  for (const [index, line] of lines.entries()) {
    const parent = parents[index] as number;
    const holds = parents[index + 1] === index && line.role !== "row";
    const wanted = WANTED.test(line.role) && lines[parent]?.role !== "row";
    const key = (parent * 3 + (holds ? 0 : wanted ? 1 : 2)) * 3 + tierOf(line);
    const place = (counts.get(key) ?? 0) + 1;
    counts.set(key, place);
    margin[index] = margin[parent] === true || MARGINS.has(line.role);
    const weight = (holds ? 0.25 : wanted ? 0.4 : 1) * (margin[parent] ? (line.near ? 2 : 8) : 1);
    const inherited = lines[parent] && tierOf(lines[parent]) === tierOf(line) ? (turns[parent] as number) : 0;
    // A row's controls come with their row.
    turns[index] = inherited + (lines[parent]?.role === "row" ? 0 : place * weight);
  }
  return turns;
}

class Choice {
  readonly chosen = new Set<number>();
  private tokens = 0;
  private characters = 0;

  constructor(
    private readonly lines: Line[],
    private readonly parents: number[],
  ) {}

  /** Takes a line with the holders above it, unless that would pass a limit. */
  take(index: number, mostTokens: number): boolean {
    const added: number[] = [];
    for (let at = index; at >= 0 && !this.chosen.has(at); at = this.parents[at] as number) added.push(at);
    let [tokens, characters] = [this.tokens, this.characters];
    for (const at of added) {
      const text = written(this.lines[at] as Line, 100, true);
      const folds =
        1 - Number(this.chosen.has(at - 1) || added.includes(at - 1)) - Number(this.chosen.has(at + 1));
      tokens += tokensOf(text) + folds * 9;
      characters += jsonLength(text) + 4 + folds * 26;
    }
    if (tokens > mostTokens || characters > ROOM - 400) return false;
    [this.tokens, this.characters] = [tokens, characters];
    for (const at of added) this.chosen.add(at);
    return true;
  }
}

function choose(lines: Line[], parents: number[], share: number): Set<number> {
  const turns = turnsOf(lines, parents);
  const order = lines
    .map((_line, index) => index)
    .sort((a, b) => (turns[a] as number) - (turns[b] as number) || a - b);
  const choice = new Choice(lines, parents);
  const crowded = lines.some((line) => tierOf(line) === 2);
  for (const [tier, most] of [FOLDED, crowded ? ON_SCREEN : FOLDED, FOLDED].entries()) {
    for (const index of order)
      if (tierOf(lines[index] as Line) === tier && !choice.take(index, most * share)) break;
  }
  return choice.chosen;
}

/** What comes first is moved there only if it is not there already. */
function sectionsOf(lines: Line[], chosen: number[], whole: boolean): { title: string; indices: number[] }[] {
  const tier = (wanted: number) => chosen.filter((index) => tierOf(lines[index] as Line) === wanted);
  const [over, near, far] = [tier(0), tier(1), tier(2)];
  const lastNear = near.at(-1) ?? -1;
  const inTheWay = far.filter((index) => index < lastNear).length;
  const startsOnScreen = (near[0] ?? 0) <= (far[0] ?? 0);
  const page =
    (whole && startsOnScreen && inTheWay < 40) || inTheWay < 3
      ? [{ title: "", indices: [...near, ...far].sort((a, b) => a - b) }]
      : [
          { title: "", indices: near },
          { title: "… off screen:", indices: far },
        ];
  return [{ title: "", indices: over }, ...page];
}

class Writer {
  readonly out: string[] = [];
  readonly inFull = new Set<number>();

  constructor(
    private readonly lines: Line[],
    private readonly parents: number[],
    private readonly refOf: RefOf,
  ) {}

  line(index: number, brief: boolean): void {
    const line = this.lines[index] as Line;
    const ref = line.plain ? 0 : this.refOf(index);
    const text = written(line, ref, brief);
    if (!brief || text === written(line, ref, false)) this.inFull.add(index);
    this.out.push(text);
  }

  /** The holders above a line that the text so far does not stand under. */
  holders(index: number, previous: number): number[] {
    const open = new Set<number>();
    for (let at = previous; at >= 0; at = this.parents[at] as number) open.add(at);
    const missing: number[] = [];
    for (let at = this.parents[index] as number; at >= 0 && !open.has(at); at = this.parents[at] as number)
      missing.unshift(at);
    return missing;
  }

  fold(from: number, to: number): void {
    let holder = this.parents[from] as number;
    // The region must hold all of the run, and have a ref.
    const depth = this.lines
      .slice(from, to)
      .reduce((least, line) => Math.min(least, line.depth ?? 0), Infinity);
    while (holder >= 0 && (this.lines[holder]?.plain || (this.lines[holder]?.depth ?? 0) >= depth))
      holder = this.parents[holder] as number;
    const way = holder < 0 ? "nextCursor" : `region ${this.refOf(holder)}`;
    this.out.push(`${" ".repeat(Math.min(depth, DEEPEST_INDENT))}… ${to - from} more (${way})`);
  }
}

function write(lines: Line[], parents: number[], chosen: Set<number>, whole: boolean, refOf: RefOf): Writer {
  const writer = new Writer(lines, parents, refOf);
  const sorted = [...chosen].sort((a, b) => a - b);
  const after = new Map(sorted.map((index, at) => [index, sorted[at + 1] ?? lines.length]));
  for (const { title, indices } of sectionsOf(lines, sorted, whole)) {
    if (title && indices.length) writer.out.push(title);
    let previous = -1;
    for (const index of indices) {
      if (index === sorted[0] && index > 0) writer.fold(0, index);
      if (!lines[index]?.over)
        for (const holder of writer.holders(index, previous)) writer.line(holder, true);
      writer.line(index, !whole);
      const end = after.get(index) as number;
      if (end > index + 1) writer.fold(index + 1, end);
      previous = index;
    }
  }
  return writer;
}

function fitsWhole(lines: Line[]): boolean {
  let tokens = 0;
  return lines.every((line) => {
    tokens += tokensOf(written(line, 100, false));
    return tokens <= WHOLE;
  });
}

function restOf(count: number, shown: Set<number>): Page["next"] {
  let start = 0;
  while (shown.has(start)) start++;
  if (start >= count) return undefined;
  const spans: Span[] = [];
  for (const index of [...shown].filter((at) => at > start).sort((a, b) => a - b)) {
    const last = spans.at(-1);
    if (last?.[1] === index) last[1]++;
    else spans.push([index, index + 1]);
  }
  // A cursor has room for the longest only. The others are shown again, in their place.
  const longest = spans.filter(([from, to]) => to - from > 4).sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return { start, shown: longest.slice(0, 3) };
}

/** Where nothing is folded, a landmark or heading has nothing to open, and a ref would only cost tokens. */
function unopened(line: Line): Line {
  return SIGNPOSTS.test(line.role) && !line.state ? { ...line, plain: true } : line;
}

export function firstLook(lines: Line[], refOf: RefOf): Page {
  const parents = parentsOf(lines);
  const fits = (chosen: Set<number>, whole: boolean) =>
    jsonLength(write(lines, parents, chosen, whole, () => 99_999).out.join("\n")) <= ROOM;
  let chosen = new Set(fitsWhole(lines) ? lines.keys() : []);
  const whole = chosen.size === lines.length && fits(chosen, true);
  for (let share = 1; !whole; share *= 0.8) {
    chosen = choose(lines, parents, share);
    if (fits(chosen, false)) break;
  }
  const writer = write(whole ? lines.map(unopened) : lines, parents, chosen, whole, refOf);
  if (!chosen.size && lines.length) writer.fold(0, lines.length);
  return { text: writer.out.join("\n"), next: restOf(lines.length, writer.inFull) };
}

/** As many lines as fit from `start` on, in full, under the holders that they stand in. */
export function pageFrom(lines: Line[], start: number, shown: Span[], refOf: RefOf): Page {
  const writer = new Writer(lines, parentsOf(lines), refOf);
  const size = (index: number) => jsonLength(written(lines[index] as Line, WIDEST_REF, false)) + 2;
  let room = ROOM - FOLD_LINE;
  let previous = -1;
  for (let index = start; index < lines.length; index++) {
    if (shown.some(([from, to]) => index >= from && index < to)) continue;
    const holders = writer
      .holders(index, previous)
      .slice(-4)
      .filter((holder) => size(holder) < 500);
    room -= [...holders, index].reduce((sum, at) => sum + size(at), 0);
    if (room < 0) {
      writer.out.push(`… ${lines.length - index} more (nextCursor)`);
      return {
        text: writer.out.join("\n"),
        next: { start: index, shown: shown.filter(([, to]) => to > index) },
      };
    }
    for (const at of [...holders, index]) writer.line(at, false);
    previous = index;
  }
  return { text: writer.out.join("\n") };
}
