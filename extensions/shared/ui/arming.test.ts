import { expect, test } from "vitest";
import { Arming } from "./arming";

function seenSinceZero() {
  const arming = new Arming();
  arming.seenAt("here", 0);
  return arming;
}

test("a button arms after 500 ms at one place", () => {
  const arming = seenSinceZero();
  arming.seenAt("here", 400);
  expect([arming.armed(499), arming.armed(500)]).toEqual([false, true]);
});

test("time out of sight does not count", () => {
  const arming = seenSinceZero();
  arming.seenAt(undefined, 1000);
  expect(arming.armed(5000)).toBe(false);
  arming.seenAt("here", 5000);
  expect([arming.armed(5499), arming.armed(5500)]).toEqual([false, true]);
});

test.each([
  ["a move", (arming: Arming) => arming.seenAt("there", 1000)],
  ["focus", (arming: Arming) => arming.windowFocused(1000)],
])("%s starts the wait again", (_, disturb) => {
  const arming = seenSinceZero();
  disturb(arming);
  expect([arming.armed(1499), arming.armed(1500)]).toEqual([false, true]);
});

test.each([
  { hoveredMs: 300, at: 1005, armed: true },
  { hoveredMs: 299, at: 1005, armed: false },
  { hoveredMs: 9000, at: 1200, armed: false },
])("focus at 1000, then a press at $at after hovering $hoveredMs ms: $armed", ({ hoveredMs, at, armed }) => {
  const arming = seenSinceZero();
  arming.windowFocused(1000);
  arming.pointerPressed(hoveredMs, at);
  expect(arming.armed(at)).toBe(armed);
});

test("hovering does not excuse a move", () => {
  const arming = seenSinceZero();
  arming.seenAt("there", 1000);
  arming.pointerPressed(9000, 1005);
  expect(arming.armed(1005)).toBe(false);
});
