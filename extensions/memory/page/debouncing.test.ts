import fc from "fast-check";
import { expect, test } from "vitest";
import type { Observation } from "../reports";
import { Debouncer, QUIET_MS } from "./debouncing";

const click = (at: number, name: string): Observation => ({ kind: "click", at, control: "button", name });

function passed(observations: Observation[]): Observation[] {
  const debouncer = new Debouncer();
  const early = observations.flatMap((observation) => {
    const due = debouncer.take(observation.at);
    debouncer.add(observation);
    return due;
  });
  return [...early, ...debouncer.take(Number.POSITIVE_INFINITY)];
}

test("the last of a burst stands for it", () => {
  const clicks = [click(0, "a"), click(1500, "b"), click(3000, "c"), click(5000, "d")];
  expect(passed(clicks)).toEqual(clicks.slice(2));
});

test("a page has only so many of a kind", () => {
  expect(passed(Array.from({ length: 500 }, (_, index) => click(index * QUIET_MS, "a")))).toHaveLength(30);
});

test("no time watched is lost to debouncing or to the bound", () => {
  const step = fc.tuple(fc.constantFrom("play", "pause", "seek"), fc.nat(5000), fc.nat(9000));
  const property = fc.property(fc.array(step, { maxLength: 300, size: "max" }), (steps) => {
    let at = 0;
    const all = [...steps, ["leave", 1, 1] as const].map(([action, gap, watchedMs]) => {
      at += gap;
      return { kind: "media", action, at, watchedMs } as const;
    });
    const watched = (some: Observation[]) =>
      some.reduce((sum, one) => sum + ((one.kind === "media" && one.watchedMs) || 0), 0);
    expect(watched(passed(all))).toBe(watched(all));
    expect(passed(all).length).toBeLessThanOrEqual(61);
  });
  fc.assert(property, { seed: 1 });
});
