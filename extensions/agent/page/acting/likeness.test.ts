import fc from "fast-check";
import { expect, test } from "vitest";
import { likeness } from "./likeness";

const SEED = { seed: 1 };

test.each([
  ["5550104477", "+1 (555) 010-4477", "+1 (___) ___-____", "reformatted"],
  ["sw1a1aa", "SW1A 1AA", "", "reformatted"],
  ["1234.5", "$1,234.50", "", "reformatted"],
  ["1234.5", "1.234,50 €", "", "reformatted"],
  ["1234", "1,234", "", "reformatted"],
  ["Paris", "Paris, Île-de-France", "", "reformatted"],
  ["new york", "New York City", "", "reformatted"],
  ["12", "12kg", "", "reformatted"],
  ["Paris", "Parish of X", "", "other"],
  ["Paris", "Parish", "", "other"],
  ["Anna", "Joanna", "", "other"],
  ["", "(___) ___", "(555) 010", "reformatted"],
  ["12.50", "1250", "", "other"],
  ["1250", "12.50", "", "other"],
  ["-5", "5", "", "other"],
  ["5", "15", "", "other"],
  ["abcdefg", "abcd", "", "other"],
  ["new", "oldnew", "old", "other"],
  ["new", "newold", "old", "other"],
  ["Ann", "Annabel", "Annabel", "other"],
  ["", "old", "old", "other"],
  ["?!", "", "", "other"],
])("%j held as %j over %j is %s", (typed, held, was, found) =>
  expect(likeness(typed, held, was, false)).toBe(found),
);

test("a completion within a word counts only while it is selected", () => {
  expect(likeness("Lim", "Limassol", "", false, true)).toBe("reformatted");
  expect(likeness("Lim", "Limassol", "", false, false)).toBe("other");
});

test("an editor may space its lines as it likes, and may not join them", () => {
  expect(likeness("a\nb", "a\n\nb\n", "", true)).toBe("same");
  expect(likeness("a\nb", "ab", "", true)).toBe("other");
});

test("any text is the same as itself", () => {
  const anyText = fc.string({ unit: "grapheme" });
  fc.assert(
    fc.property(
      anyText,
      anyText,
      fc.boolean(),
      (text, was, inEditor) => likeness(text, text, was, inEditor) === "same",
    ),
    SEED,
  );
});

test("a value that lost its end is never taken for reformatted", () => {
  const word = fc.stringMatching(/^[a-z1-9]{2,20}$/);
  fc.assert(
    fc.property(word, (text) => likeness(text, text.slice(0, -1), "", false) === "other"),
    SEED,
  );
});
