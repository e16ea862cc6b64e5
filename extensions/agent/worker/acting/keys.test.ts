import fc from "fast-check";
import { expect, test } from "vitest";
import { keyEvents, type Modifier, parseChord, pastes } from "./keys";

const SEED = { seed: 1 };

test.each([
  ["Enter", "Enter", []],
  ["ctrl+A", "a", ["Control"]],
  ["Control+Shift+z", "Z", ["Control", "Shift"]],
  ["+", "+", []],
  ["Control++", "+", ["Control"]],
  ["space", " ", []],
  ["KeyQ", "q", []],
  ["é", "é", []],
])("%s is a chord", (text, key, modifiers) => expect(parseChord(text)).toEqual({ key, modifiers }));

test.each(["", "hello", "Hyper+a", "constructor", "a+b", "\0"])("%j is none", (text) =>
  expect(parseChord(text)).toBeNull(),
);

test.each(["Control+v", "cmd+V", "Control+Shift+v", "Shift+Insert", "Control+KeyV"])("%s pastes", (text) => {
  const chord = parseChord(text);
  expect(chord && pastes(chord)).toBe(true);
});

test("a shortcut types nothing", () => {
  const typed = (modifiers: Modifier[]) =>
    keyEvents({ key: "a", modifiers }).flatMap(({ text }) => text ?? []);
  expect([typed([]), typed(["Control"]), typed(["Alt", "Shift"])]).toEqual([["a"], [], []]);
});

test("every key that goes down comes up, in reverse, and no modifier stays held", () => {
  const modifiers = fc.shuffledSubarray<Modifier>(["Alt", "Control", "Meta", "Shift"], { minLength: 1 });
  const key = fc.oneof(
    fc.constantFrom("Enter", "F5"),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
  );
  const balanced = fc.property(fc.record({ key, modifiers }), (chord) => {
    const events = keyEvents(chord);
    const keys = (up: boolean) =>
      events.filter(({ type }) => (type === "keyUp") === up).map(({ key }) => key);
    expect(keys(true)).toEqual(keys(false).reverse());
    expect(events.at(-1)?.modifiers).toBe(0);
  });
  fc.assert(balanced, SEED);
});
