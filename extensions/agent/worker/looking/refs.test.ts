import { expect, test } from "vitest";
import { MOST_REFS, RefTable } from "./refs";

function counter() {
  let last = 0;
  return () => ++last;
}

const to = (element: number, documentId = "A") => ({ documentId, path: [], element });

test("an element keeps its ref, also across a restart, and another document's gets its own", () => {
  const next = counter();
  const table = new RefTable(next);
  expect([table.refTo(to(5)), table.refTo(to(5)), table.refTo(to(5, "B"))]).toEqual([1, 1, 2]);
  const restored = new RefTable(next, JSON.parse(JSON.stringify(table)));
  expect([restored.refTo(to(5)), restored.refTo(to(6))]).toEqual([1, 3]);
  expect(restored.pointerOf(2)).toEqual(to(5, "B"));
});

test("a full table drops the refs shown longest ago, and never gives them out again", () => {
  const table = new RefTable(counter());
  for (let element = 1; element <= MOST_REFS; element++) table.refTo(to(element));
  table.refTo(to(1));
  table.refTo(to(0));
  expect([table.pointerOf(1), table.pointerOf(2)]).toEqual([to(1), undefined]);
  expect(table.refTo(to(2))).toBe(MOST_REFS + 2);
});
