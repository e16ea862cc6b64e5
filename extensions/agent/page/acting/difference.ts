// What two outlines of one page differ by. Pure.

import type { Line } from "../looking/snapshot";

export interface Difference {
  came: Line[];
  went: Line[];
  /** The same control or block, now with another state or text. */
  altered: { was: Line; now: Line }[];
  /** The stretch of lines that stayed, and now stand in another order. */
  reordered: Line[];
}

// A block that is drawn again gets a new id, though nothing that a person sees is new.
const key = (line: Line) =>
  `${line.role === "text" ? "" : line.id}|${line.role}|${line.name}|${line.state ?? ""}`;

const place = ({ id, role }: Line) => `${id}|${role}`;

function missingFrom(others: Line[], lines: Line[]): Line[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(key(line), (counts.get(key(line)) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(key(line)) ?? 0;
    counts.set(key(line), left - 1);
    return left <= 0;
  });
}

function reordered(before: Line[], after: Line[]): Line[] {
  const displaced = (line: Line, at: number) => key(line) !== key(before[at] as Line);
  const first = after.findIndex(displaced);
  return first < 0 ? [] : after.slice(first, after.findLastIndex(displaced) + 1);
}

export function differ(before: Line[], after: Line[]): Difference {
  const went = new Set(missingFrom(after, before));
  const gone = new Map<string, Line[]>();
  for (const line of went) gone.get(place(line))?.push(line) ?? gone.set(place(line), [line]);
  const difference: Difference = { came: [], went: [], altered: [], reordered: [] };
  const fresh = new Set(missingFrom(before, after));
  difference.reordered = reordered(
    before.filter((line) => !went.has(line)),
    after.filter((line) => !fresh.has(line)),
  );
  for (const now of fresh) {
    const was = gone.get(place(now))?.shift();
    if (was) went.delete(was);
    if (was) difference.altered.push({ was, now });
    else difference.came.push(now);
  }
  difference.went = [...went];
  return difference;
}

export function keeping(
  { came, went, altered, reordered }: Difference,
  keeps: (line: Line) => boolean,
): Difference {
  return {
    came: came.filter(keeps),
    went: went.filter(keeps),
    altered: altered.filter(({ now }) => keeps(now)),
    reordered: reordered.filter(keeps),
  };
}

/** Whether anything differs once ids, and optionally digits, are set aside. */
export function isReal({ came, went, altered }: Difference, ignoreDigits: boolean): boolean {
  const shape = ({ role, name, state }: Line) =>
    `${role}|${name}|${state ?? ""}`.replace(ignoreDigits ? /\p{Nd}+/gu : /$^/, "0");
  const now = [...came, ...altered.map((pair) => pair.now)].map(shape);
  const was = [...went, ...altered.map((pair) => pair.was)].map(shape);
  return now.join("\n") !== was.join("\n");
}
