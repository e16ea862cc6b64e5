// Lets one observation of a kind through once that kind has been quiet for 2 seconds, and only so many a page.

import type { Observation } from "../reports";

export const QUIET_MS = 2000;
const MOST_OF_A_KIND = 30;
/** A tab of mail or music stays open for days. */
const MOST: Partial<Record<Observation["kind"], number>> = { send: 500, media: 60, page: 6 };

/** Choosing a size and then a colour is two things, however quick. */
function burstOf(observation: Observation): string {
  const { kind } = observation;
  if (kind === "choice") return `${kind} ${observation.control} ${observation.group}`;
  if (kind === "click") return `${kind} ${observation.control}`;
  if (kind === "form") return `${kind} ${observation.purpose}`;
  return kind === "media" || kind === "browser_action" ? `${kind} ${observation.action}` : kind;
}

export class Debouncer {
  readonly #waiting = new Map<string, Observation>();
  readonly #counts = new Map<string, number>();
  #unreportedMs = 0;

  /** The last of a burst stands for it, with the time watched in all of it. */
  add(observation: Observation): void {
    const burst = burstOf(observation);
    const earlier = this.#waiting.get(burst);
    const count = this.#counts.get(observation.kind) ?? 0;
    const isOver = !earlier && count >= (MOST[observation.kind] ?? MOST_OF_A_KIND);
    if (observation.kind === "media") {
      this.#unreportedMs += (observation.watchedMs ?? 0) + ((earlier as typeof observation)?.watchedMs ?? 0);
      if (isOver && observation.action !== "leave") return;
      this.#waiting.set(burst, { ...observation, watchedMs: this.#unreportedMs || undefined });
      this.#unreportedMs = 0;
    } else if (!isOver) this.#waiting.set(burst, observation);
    if (!earlier) this.#counts.set(observation.kind, count + 1);
  }

  /** When the next one is due. */
  due(): number | undefined {
    const times = [...this.#waiting.values()].map(({ at }) => at + QUIET_MS);
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  take(now: number): Observation[] {
    const due = [...this.#waiting].filter(([, { at }]) => at + QUIET_MS <= now);
    for (const [burst] of due) this.#waiting.delete(burst);
    return due.map(([, observation]) => observation).sort((one, other) => one.at - other.at);
  }

  /** For a page that the person comes back to after so long that it starts another journey. */
  liftBounds(): void {
    this.#counts.clear();
  }
}
