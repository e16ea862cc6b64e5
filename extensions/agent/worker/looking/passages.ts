// Parts of a Markdown text: a section, the passages with some words, and a page that fits in an answer.

import { fold } from "../../page/looking/fold";
import { fitted } from "./wording";

export interface Heading {
  title: string;
  level: number;
  line: number;
}

const LONGEST_PASSAGE = 1200;

/** The words of a line, as a person reads them. */
function plain(line: string): string {
  return fold(line.replace(/\[([^\]]*)\]\([^)\s]*\)/g, "$1").replace(/\*+|~~|`|\\(?=[|#])/g, ""));
}

export function headingsIn(lines: string[]): Heading[] {
  const headings: Heading[] = [];
  let fenced = false;
  for (const [line, text] of lines.entries()) {
    if (text.trimStart().startsWith("```")) fenced = !fenced;
    const found = fenced ? null : /^(?:\s*(?:- |\d+\. ))?\s*(#{1,6}) (.+)/.exec(text);
    if (found)
      headings.push({
        title: (found[2] as string).replace(/\[([^\]]*)\]\([^)\s]*\)/g, "$1"),
        level: found[1]?.length ?? 1,
        line,
      });
  }
  return headings;
}

/** Every section under a heading of that name; null if there is none. */
export function sectionOf(markdown: string, name: string): string | null {
  const lines = markdown.split("\n");
  const headings = headingsIn(lines);
  const wanted = plain(name.replace(/^#+ /, ""));
  const exact = headings.filter(({ title }) => plain(title) === wanted);
  const chosen = new Set(
    exact.length ? exact : headings.filter(({ title }) => plain(title).includes(wanted)),
  );
  const parts: string[] = [];
  let open: Heading | null = null;
  for (const heading of [...headings, { title: "", level: 0, line: lines.length }]) {
    if (open && heading.level <= open.level) {
      parts.push(lines.slice(open.line, heading.line).join("\n").trim());
      open = null;
    }
    if (!open && chosen.has(heading)) open = heading;
  }
  return parts.length ? parts.join("\n\n") : null;
}

function around(line: string, word: string): string {
  if (line.length <= LONGEST_PASSAGE) return line;
  const start = Math.max(0, line.toLowerCase().indexOf(word) - LONGEST_PASSAGE / 2);
  return `${start ? "…" : ""}${line.slice(start, start + LONGEST_PASSAGE).toWellFormed()}…`;
}

/** The lines that hold the phrase, else all of its words, each under its heading and its table's header. */
export function passagesWith(markdown: string, phrase: string): string[] {
  const lines = markdown.split("\n");
  const texts = lines.map(plain);
  const wanted = plain(phrase) || fold(phrase);
  const words = texts.some((text) => text.includes(wanted)) ? [wanted] : wanted.split(" ");
  const headings = new Set(headingsIn(lines).map(({ line }) => line));
  const taken = new Set<number>();
  let [heading, header] = [-1, -1];
  const passages: string[] = [];
  for (const [at, line] of lines.entries()) {
    if (headings.has(at)) heading = at;
    if (!line.startsWith("|")) header = -1;
    else if (header < 0) header = at;
    if (!words.every((word) => texts[at]?.includes(word))) continue;
    // A label or a title says little without what follows it.
    const following = header < 0 && (texts[at] as string).length < 60 ? [at + 1, at + 2, at + 3, at + 4] : [];
    const after = following
      .filter((next) => lines[next]?.trim() && !headings.has(next))
      .slice(0, line.startsWith("- ") ? 0 : 2);
    const fresh = [heading, header, header < 0 ? -1 : header + 1, at, ...after].filter(
      (index) => index >= 0 && !taken.has(index) && taken.add(index),
    );
    if (fresh.length)
      passages.push(fresh.map((index) => around(lines[index] as string, words[0] as string)).join("\n"));
  }
  return passages;
}

/** The text from `start` that fits in `room` characters of JSON, ending at a line's end where one is near. */
export function pageOf(markdown: string, start: number, room: number): { text: string; next: number | null } {
  const part = fitted(markdown.slice(start, start + room + 1), room);
  if (start + part.length >= markdown.length) return { text: part, next: null };
  const ends = ["\n\n", "\n", " "].map((gap) => part.lastIndexOf(gap) + gap.length);
  const end = ends.find((at) => at > part.length * 0.7) ?? part.length;
  return { text: part.slice(0, end), next: start + end };
}
