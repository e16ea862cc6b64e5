import fc from "fast-check";
import { expect, test } from "vitest";
import type { Line } from "../looking/line";
import { differ, isReal } from "./difference";

const SEED = { seed: 1 };
const text = (id: number, name: string): Line => ({ id, role: "text", name });
const lines = fc.array(
  fc.record({ id: fc.nat(5), role: fc.constantFrom("text", "button"), name: fc.constantFrom("a", "b", "1") }),
);

test("a page does not differ from itself", () => {
  const nothing = { came: [], went: [], altered: [], reordered: [] };
  fc.assert(
    fc.property(lines, (page) => void expect(differ(page, structuredClone(page))).toEqual(nothing)),
    SEED,
  );
});

test("what came and went accounts for the change in length", () => {
  const accounted = fc.property(lines, lines, (before, after) => {
    const { came, went } = differ(before, after);
    expect(before.length + came.length - went.length).toBe(after.length);
  });
  fc.assert(accounted, SEED);
});

test("a control that is drawn again has a new ref, but is no result", () => {
  const difference = differ([{ id: 1, role: "button", name: "Go" }], [{ id: 2, role: "button", name: "Go" }]);
  expect([difference.came.length, isReal(difference, false)]).toEqual([1, false]);
});

test("digits count unless they are set aside", () => {
  const difference = differ([text(1, "9:59")], [text(1, "10:00")]);
  expect([difference.altered.length, isReal(difference, false), isReal(difference, true)]).toEqual([
    1,
    true,
    false,
  ]);
});

test("a new order is told from its first displaced line to its last", () => {
  const page = (names: string) => [...names].map((name, id) => text(id, name));
  expect(differ(page("abcde"), page("adcbe")).reordered.map(({ name }) => name)).toEqual(["d", "c", "b"]);
  expect(differ(page("abc"), page("xabc")).reordered).toEqual([]);
});
