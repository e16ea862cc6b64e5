// Results that no line of the outline shows: a changed class or style, and movement.

import { holds, parentOf } from "../looking/tree";
import { isStep, STEP_MS } from "./causes";
import { isStyled, stylesAttribute } from "./styled";

const SHOWS =
  /^(class|style|src|hidden|open|data-(state|selected|checked|theme|value|active|liked)|aria-(?!describedby).*)$/;
/** What any press leaves on a control, whether or not it does something. */
const COSMETIC =
  /focus|hover|ripple|pressing|is-pressed|--pressed|touch|wave|anim|mouse|pointer|outline|^--/i;
/** A class that tells of a state is a result even where only a script reads it. */
const STATE =
  /(?:^|[-_])(?:(?:un|in|de)?(?:selected|checked|liked|starred|active|read)|chosen|picked|current|open|expanded|collapsed|done|completed?|on|off|dark|light)$/i;
const MOVES =
  /^(opacity|transform|translate|scale|visibility|(max)?(height|width)|top|left|right|bottom|clipPath)$/i;
const DRAWS = /^(fill|stroke|d|points|transform|opacity|href|viewBox|c?[xy][12]?|r|width|height)(-|$)/;
/** A script's animation that goes on for longer is not one that ends. */
const LONGEST_STEPS_MS = 1100;
const ABSENT = "\0";
/** A pane that starts to scroll later than this does so by itself. */
const SCROLL_MS = 150;

const draws = (element: Element, name: string): boolean => element instanceof SVGElement && DRAWS.test(name);

function differs(element: Element, name: string, was: string): boolean {
  const now = element.getAttribute(name) ?? ABSENT;
  if (now === was) return false;
  if (!SHOWS.test(name) && !draws(element, name))
    return !COSMETIC.test(name) && stylesAttribute(element, name);
  if (name !== "class" && name !== "style") return true;
  const [before, after] = [was, now].map((value) =>
    value.replace(ABSENT, "").split(name === "style" ? /\s*;\s*/ : /\s+/),
  ) as [string[], string[]];
  const changed = [...before, ...after].filter(
    (part) => part && before.includes(part) !== after.includes(part) && !COSMETIC.test(part),
  );
  if (changed.length === 0) return false;
  return name === "style" || changed.some((part) => STATE.test(part)) || isStyled(element, changed);
}

export class Appearance {
  readonly #started = performance.now();
  /** The value that each attribute had before the input first changed it. */
  readonly #attributes = new Map<Element, Map<string, string>>();
  readonly #scrolled = new Map<Element, number>();
  #lastInput = -Infinity;
  #lastStep = -Infinity;
  #paneScrolled = false;

  constructor(private readonly target: Element | null) {
    for (let at = target; at; at = parentOf(at)) this.#scrolled.set(at, at.scrollTop + at.scrollLeft);
  }

  /** For a mutation that the input caused. */
  note({ attributeName: name, target, oldValue }: MutationRecord): void {
    if (!name || !(target instanceof Element)) return;
    if (!SHOWS.test(name) && !draws(target, name) && !name.startsWith("data-")) return;
    const first = this.#attributes.get(target) ?? new Map<string, string>();
    if (isStep() && (name === "style" || draws(target, name))) this.#lastStep = performance.now();
    if (!first.has(name)) this.#attributes.set(target, first.set(name, oldValue ?? ABSENT));
  }

  noteInput(): void {
    this.#lastInput = performance.now();
  }

  noteScroll(pane: EventTarget | null): void {
    const aside = pane instanceof Element && !this.#scrolled.has(pane);
    this.#paneScrolled ||= aside && performance.now() - this.#lastInput < SCROLL_MS;
  }

  get scrolled(): boolean {
    return (
      this.#paneScrolled || [...this.#scrolled].some(([at, was]) => at.scrollTop + at.scrollLeft !== was)
    );
  }

  get changed(): boolean {
    for (const [element, first] of this.#attributes) {
      const cosmetic = element.closest("[class*=ripple i]:not(button, a), [role=tooltip]");
      if (cosmetic || !element.checkVisibility()) continue;
      for (const [name, was] of first) {
        if (differs(element, name, was)) return true;
      }
    }
    return false;
  }

  /** Whether the input's timers are moving something, step by step. */
  get stepping(): boolean {
    const now = performance.now();
    return now - this.#lastStep < STEP_MS + 10 && now - this.#lastInput < LONGEST_STEPS_MS;
  }

  /** Whether an animation that began with the input is bringing something into view or taking it out. */
  get moving(): boolean {
    const { target } = this;
    return document.getAnimations().some(({ effect, playState, startTime }) => {
      if (playState !== "running" || Number(startTime ?? Infinity) < this.#started - 20) return false;
      if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return false;
      const ownRipple = target?.matches("button, a") && holds(target, effect.target);
      if (Number(effect.getComputedTiming().endTime) > 600 || ownRipple) return false;
      const moves = effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((name) => MOVES.test(name)));
      return moves && /\S/.test(effect.target.textContent ?? "") && effect.target.localName !== "label";
    });
  }
}
