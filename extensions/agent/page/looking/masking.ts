// Takes the secrets out of a scan, before anything is matched against it or made from it.

import { findSecrets } from "../../../shared/privacy/redaction";
import { masked, merged, type Removal } from "../../../shared/privacy/removal";
import { secretKind } from "../signals/secret-field";
import { Box, boxesIn, type Words } from "./box";
import { rawTextOf, selectAll } from "./dom";
import { CELLS, FIELDS } from "./roles";

/** No label reaches across this. */
const BARRIER = "\n¶¶¶¶\n";
const SPECIMENS = ["737", "482913", "31926819", "kx7Qm2pZ91ab"];
const MOST_REMEMBERED = 64;
/** Shorter values are too common in ordinary text to tell an echo by. */
const SHORTEST_ECHO = 3;

/** The last value of each secret field. It is kept after the field is emptied, since the echo may stay. */
const held = new Map<Element, string>();
let echo: RegExp | null = null;

const keptPrivate = new WeakSet<Element>();

/** For a field that the person filled in while helping an agent. */
export function markPrivate(element: Element): void {
  keptPrivate.add(element);
}

export function isSecret(element: Element): boolean {
  return keptPrivate.has(element) || Boolean(secretKind(element));
}

function echoPattern(value: string): string {
  const digits = value.replace(/[\s-]/g, "");
  // A page regroups a number as it echoes it.
  if (/^\d+$/.test(digits)) return `(?<!\\d)${[...digits].join(digits.length > 4 ? "[ -]?" : "")}(?!\\d)`;
  const spellings = [value.trim(), encodeURIComponent(value.toWellFormed())].map((spelling) =>
    spelling.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+"),
  );
  const either = `(?:${spellings.join("|")})`;
  return value.length < 8 ? `(?<![\\p{L}\\p{N}])${either}(?![\\p{L}\\p{N}])` : either;
}

function rememberSecrets(roots: (Document | ShadowRoot)[]): void {
  let changed = false;
  for (const field of roots.flatMap((root) => selectAll(root, "input,textarea,[contenteditable]"))) {
    const native = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    if (native && /^(?:hidden|checkbox|radio|submit|button)$/.test(field.type)) continue;
    const value = native ? field.value : (rawTextOf(field) ?? "");
    if (value.trim().length < SHORTEST_ECHO || held.get(field) === value || !isSecret(field)) continue;
    if (held.size >= MOST_REMEMBERED) held.delete(held.keys().next().value as Element);
    held.set(field, value);
    changed = true;
  }
  if (!changed) return;
  const values = [...new Set(held.values())].sort((a, b) => b.length - a.length);
  echo = new RegExp(values.map((value) => echoPattern(value.slice(0, 500))).join("|"), "gu");
}

function secretsIn(text: string): Removal[] {
  const found = findSecrets(text);
  if (!echo) return found;
  const echoes = [...text.matchAll(echo)].map(({ index, 0: value }) => ({
    start: index,
    end: index + value.length,
    kind: "secret",
    reason: "a secret field holds it",
  }));
  return merged([...found, ...echoes]);
}

/** Redacts a text that stands alone, such as an attribute or a field's value. */
export function redact(text: string): string {
  return text && masked(text, secretsIn(text));
}

/** Masks only what a secret field holds, for addresses, which have rules of their own. */
export function withoutEchoes(text: string): string {
  return echo ? text.replace(echo, "[secret]") : text;
}

/** A header's text, if a value under it would be a secret. */
function secretLabel(header: Box): string {
  // Not `textOf`, which would keep the text as it is before masking.
  const words = (box: Box): string =>
    box.children.map((child) => (child instanceof Box ? words(child) : child.text)).join("");
  const text = words(header).trim().slice(-60);
  return SPECIMENS.some((value) => findSecrets(`${text}\n${value}`).length) ? text : "";
}

/** The page's text in one string, so that a secret is found whole, and by a label in the block before. */
class Transcript {
  text = "";
  readonly placed: { words: Words; start: number }[] = [];
  private gap = "";
  private last = "";

  /** By column, the headers of the present table that label a secret. */
  private columns: string[] = [];

  add(box: Box): void {
    if (box.role === "row") {
      this.addRow(box);
      return;
    }
    if (box.role === "table" || box.role === "grid") this.columns = [];
    // A field stands between its label and whatever follows.
    if (FIELDS.has(box.role)) this.gap = BARRIER;
    const edge = CELLS.has(box.role) ? "\t" : box.block ? "\n" : box.spaced ? " " : "";
    this.widen(edge);
    for (const child of box.children) {
      if (child instanceof Box) this.add(child);
      else if (child.text === " " || !child.node) this.widen(child.text);
      else this.write(child);
    }
    if (box.block) this.widen(edge);
  }

  private addRow(row: Box): void {
    const cells = boxesIn(row);
    const heads = cells.length > 1 && cells.every((cell) => cell.role === "columnheader");
    for (const [at, cell] of cells.entries()) {
      // Each header and each cell of a secret's column is read apart from its neighbours.
      if (heads) this.text += BARRIER;
      else if (this.columns[at]) this.text += BARRIER + this.columns[at];
      this.widen("\t");
      this.add(cell);
    }
    for (const child of row.children) if (!(child instanceof Box) && child.text.trim()) this.write(child);
    if (heads) this.columns = cells.map(secretLabel);
    if (heads) this.text += BARRIER;
  }

  private widen(gap: string): void {
    if (gap && (this.gap === "" || this.gap === " " || (gap === "\t" && this.gap === "\n"))) this.gap = gap;
  }

  private write(words: Words): void {
    let gap = this.gap === "\t" ? "\n" : this.gap;
    // The groups of a card number, or the digits of a code, may each be drawn in a box of their own.
    if (this.gap === "\n" && this.last.length <= 6 && words.text.length <= 6) {
      const pair = `${this.last.trim()} ${words.text.trim()}`;
      if (/^\d \d$/.test(pair)) gap = "";
      else if (/^[A-Z\d]{4} [A-Z\d]{2,6}$/.test(pair)) gap = " ";
    }
    this.text += gap;
    this.placed.push({ words, start: this.text.length });
    this.text += words.text;
    this.last = words.text;
    this.gap = "";
  }
}

/** Redacts the words in place, and returns those that were changed. */
export function maskWords(root: Box, roots: (Document | ShadowRoot)[]): Words[] {
  rememberSecrets(roots);
  const transcript = new Transcript();
  transcript.add(root);
  const secrets = secretsIn(transcript.text);
  const changed: Words[] = [];
  let next = 0;
  for (const { words, start } of transcript.placed) {
    const end = start + words.text.length;
    while ((secrets[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    let text = "";
    let done = 0;
    for (let at = next, secret = secrets[at]; secret && secret.start < end; secret = secrets[++at]) {
      if (secret.start >= start) text += `${words.text.slice(done, secret.start - start)}[${secret.kind}]`;
      done = secret.end - start;
    }
    if (!done) continue;
    words.masked = {
      start: Math.max(0, (secrets[next]?.start ?? 0) - start),
      end: done,
      length: end - start,
    };
    words.text = text + words.text.slice(done);
    changed.push(words);
  }
  return changed;
}
