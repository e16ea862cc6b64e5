// Active time: the tab is in front, its window has focus, and the person is there or is watching something.

import type { Watching } from "./watching";

const PRESENT_MS = 60_000;
const REPORT_MS = 10_000;
const AWAY_MS = 2000;
/** Sitting still for less than this is reading, and for more it is time elsewhere. */
const ABSENT_MS = 5 * 60_000;
const JOURNEY_ENDS_MS = 30 * 60_000;
const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel", "touchstart"] as const;

const isInFront = (): boolean => document.visibilityState === "visible" && document.hasFocus();

export class Presence {
  #seenAt = Date.now();
  #activeSince?: number;
  #leftAt = Date.now();
  #leastAwayMs = ABSENT_MS;
  #isTicking = false;
  /** In the page itself, and in its frames. */
  readonly #playing = new Set<"page" | "frame">();

  constructor(private readonly page: Watching) {
    for (const type of INPUTS) page.on(type, () => this.#noteInput());
    page.on("focus", ({ target }) => target === window && this.#noteInput());
    // Focus that moves into a frame stays with the page, but only the next task can tell.
    page.on("blur", ({ target }) => target === window && page.after(0, () => this.#update()));
    page.on("visibilitychange", () => {
      this.#noteInput();
      this.#update();
      if (document.hidden) page.flush();
    });
    page.onSettingOut(() => this.#count(true));
    page.beforeEnd(() => this.#count(false));
    this.#update();
  }

  notePlaying(where: "page" | "frame", isPlaying: boolean): void {
    if (isPlaying) this.#playing.add(where);
    else if (this.#playing.delete(where)) this.#seenAt = Date.now();
    this.#update();
  }

  #noteInput(): void {
    this.#seenAt = Date.now();
    if (this.#activeSince === undefined) this.#update();
  }

  #update(): void {
    const now = Date.now();
    const inFront = isInFront();
    const isActive = inFront && (this.#playing.size > 0 || now - this.#seenAt < PRESENT_MS);
    if (isActive === (this.#activeSince !== undefined)) return;
    if (!isActive) {
      this.#count(false);
      [this.#leftAt, this.#leastAwayMs] = [now, inFront ? ABSENT_MS : AWAY_MS];
      return;
    }
    this.#activeSince = now;
    this.#tick();
    const awayMs = now - this.#leftAt;
    if (awayMs >= JOURNEY_ENDS_MS) this.page.debouncer.liftBounds();
    if (awayMs >= this.#leastAwayMs) this.page.note({ kind: "return", awayMs, title: document.title });
  }

  #tick(): void {
    if (this.#isTicking) return;
    this.#isTicking = true;
    this.page.after(REPORT_MS, () => {
      this.#isTicking = false;
      this.#update();
      if (this.#activeSince === undefined) return;
      this.#count(true);
      this.#tick();
    });
  }

  #count(goesOn: boolean): void {
    if (this.#activeSince === undefined) return;
    const now = Date.now();
    // A longer gap than between two ticks means that the computer slept.
    const ms = Math.max(0, Math.min(now - this.#activeSince, 2 * REPORT_MS));
    this.#activeSince = goesOn ? now : undefined;
    if (ms > 0) this.page.noteNow({ kind: "time", ms });
  }
}
