// When a button that grants something may be pressed. A press counts only if the person has had time
// to see the button where it is, so one that was meant for what was there before does nothing.

export const ARM_MS = 500;
/** Longer than the gap in a double click, whose first half can close a window that covered this one. */
export const HOVER_MS = 300;
/** A press on an unfocused window reaches the page this soon after the focus that it caused. */
const SAME_PRESS_MS = 100;

export class Arming {
  private place: string | undefined;
  private placedAt = 0;
  private focusedAt = -Infinity;
  private focusedBefore = -Infinity;

  /** `place` is any text that changes when the button moves; undefined while it cannot be seen. */
  seenAt(place: string | undefined, now: number): void {
    if (place === this.place) return;
    this.place = place;
    this.placedAt = now;
  }

  windowFocused(now: number): void {
    this.focusedBefore = this.focusedAt;
    this.focusedAt = now;
  }

  /**
   * The side panel and the small window seldom have focus, so most presses bring it with them. That
   * focus is excused if the pointer was already over the page, which shows that nothing covered it.
   */
  pointerPressed(hoveredMs: number, now: number): void {
    if (hoveredMs >= HOVER_MS && now - this.focusedAt <= SAME_PRESS_MS) this.focusedAt = this.focusedBefore;
  }

  armed(now: number): boolean {
    return this.place !== undefined && now - Math.max(this.placedAt, this.focusedAt) >= ARM_MS;
  }
}
