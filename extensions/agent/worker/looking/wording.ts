// How a line of the outline is spelt.

import type { Line } from "../../page/looking/line";

const MOST_OPTION_CHARACTERS = 320;

/** A page's words on one line, with nothing in them that reads as a ref. */
export function disarmed(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/\[( ?\d+ ?)\]/g, "($1)");
}

function optionsOf({ options, optionCount = 0 }: Line, ref: number | null): string {
  if (!options?.length) return "";
  let room = MOST_OPTION_CHARACTERS;
  const shown = options.filter((option) => {
    room -= option.length + 3;
    return room > 0;
  });
  const rest = optionCount - shown.length;
  return `options: ${[...shown.filter(Boolean), ...(rest ? [`… ${rest} more (region ${ref})`] : [])].join(" | ")}`;
}

export function spell(line: Line, ref: number | null): string {
  const state = [line.state, optionsOf(line, ref)].filter(Boolean).join(", ");
  const words = disarmed(`${line.role}${line.name && ` ${line.name}`}${state && ` (${state})`}`);
  return ref === null ? words : `[${ref}] ${words}`;
}

/** The characters that a text takes up inside a JSON string. */
export function jsonLength(text: string): number {
  return JSON.stringify(text).length - 2;
}

/** The longest start of the text that takes up no more than `room` characters of JSON. */
export function fitted(text: string, room: number): string {
  let part = text.slice(0, room);
  for (let over = jsonLength(part) - room; over > 0; over = jsonLength(part) - room) {
    part = part.slice(0, -Math.ceil(over / 6));
  }
  return /[\ud800-\udbff]$/.test(part) ? part.slice(0, -1) : part;
}
