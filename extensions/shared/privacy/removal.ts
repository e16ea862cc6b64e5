/** A stretch of a text that must go. It says what was there and how that is known, never the value. */
export interface Removal {
  start: number;
  end: number;
  kind: string;
  reason: string;
}

/** Puts removals in order and joins those that overlap. The first, then the longest, names the kind. */
export function merged(removals: Removal[]): Removal[] {
  const kept: Removal[] = [];
  for (const removal of removals.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (last && removal.start < last.end) last.end = Math.max(last.end, removal.end);
    else kept.push({ ...removal });
  }
  return kept;
}

export function masked(text: string, removals: Removal[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, kind } of merged(removals)) {
    result += `${text.slice(done, start)}[${kind}]`;
    done = end;
  }
  return result + text.slice(done);
}
