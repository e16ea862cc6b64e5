import fc from "fast-check";
import { expect, test } from "vitest";
import { legible } from "./legible";

test.each([
  ["Pay \u202e01.24£\u202c now", "Pay 01.24£ now"],
  ["\u2069\u2067bank.example", "bank.example"],
  ["Cancel\n\n\u2029\u2800\u3164 and pay", "Cancel and pay"],
  [`a${"\u0301".repeat(90)}b`, `a${"\u0301".repeat(4)}b`],
  ["half \ud83d", "half \ufffd"],
])("%j is shown as %j", (text, shown) => {
  expect(legible(text)).toBe(shown);
});

test.each(["ادفع ٤٢ الآن", "می\u200cخواهم", "👩\u200d💻 <b>Tiếng Việt</b>", "注文を確定する"])(
  "%s is kept",
  (text) => {
    expect(legible(text)).toBe(text);
  },
);

test("every letter and digit is kept in order, and no control is", () => {
  const unit = fc.constantFrom(..."aZ7שع£ \n\0\u202e\u2066\u2069\u200f\u2029\u0301");
  const letters = (text: string) => text.match(/[\p{L}\p{N}]/gu);
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      expect(letters(legible(text))).toEqual(letters(text));
      expect(legible(text)).not.toMatch(/[\p{Bidi_Control}\p{Cc}\u2029]/u);
    }),
    { seed: 1 },
  );
});
