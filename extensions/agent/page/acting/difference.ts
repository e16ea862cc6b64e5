// What two outlines of one page differ by. Pure.

import type { Line } from "../looking/snapshot";

export interface Difference {
  came: Line[];
  went: Line[];
  /** The same control or block, now with another state or text. */
  altered: { was: Line; now: Line }[];
}

// A block that is drawn again gets a new id, though nothing that a person sees is new.
const key = (line: Line) =>
  `${line.role === "text" ? "" : line.id}|${line.role}|${line.name}|${line.state ?? ""}`;

function missingFrom(others: Line[], lines: Line[]): Line[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(key(line), (counts.get(key(line)) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(key(line)) ?? 0;
    counts.set(key(line), left - 1);
    return left <= 0;
  });
}

export function differ(before: Line[], after: Line[]): Difference {
  const gone = new Map<string, Line[]>();
  const went = new Set(missingFrom(after, before));
  for (const line of went)
    gone.set(`${line.id}|${line.role}`, [...(gone.get(`${line.id}|${line.role}`) ?? []), line]);
  const difference: Difference = { came: [], went: [], altered: [] };
  for (const now of missingFrom(before, after)) {
    const was = gone.get(`${now.id}|${now.role}`)?.shift();
    if (was) went.delete(was);
    if (was) difference.altered.push({ was, now });
    else difference.came.push(now);
  }
  difference.went = [...went];
  return difference;
}

/** Whether anything differs once ids, and optionally digits, are set aside. */
export function isReal({ came, went, altered }: Difference, ignoreDigits: boolean): boolean {
  const shape = ({ role, name, state }: Line) =>
    `${role}|${name}|${state ?? ""}`.replace(ignoreDigits ? /\p{Nd}+/gu : /$^/, "0");
  const now = [...came, ...altered.map((pair) => pair.now)].map(shape);
  const was = [...went, ...altered.map((pair) => pair.was)].map(shape);
  return now.join("\n") !== was.join("\n");
}
