import fc from "fast-check";
import { expect, test } from "vitest";
import { fitted, jsonLength, spell } from "./wording";

test("a page's words forge neither a line nor a ref", () => {
  const words = fc
    .array(fc.constantFrom("\n", "\r", "\u2028", "\u0085", "[", "]", "12", " ", "button"))
    .map((parts) => parts.join(""));
  const property = fc.property(words, words, (name, option) => {
    const line = spell({ id: 1, role: "combobox", name, options: [option], optionCount: 1 }, 7);
    expect(line).not.toMatch(/[\n\r\u2028\u0085]/);
    expect(line.match(/\[\d+\]/g)).toEqual(["[7]"]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a select says how to reach the options that it leaves out", () => {
  const line = {
    id: 1,
    role: "combobox",
    name: "Size",
    state: 'value="M"',
    options: ["S", "M"],
    optionCount: 9,
  };
  expect(spell(line, 4)).toBe('[4] combobox Size (value="M", options: S | M | … 7 more (region 4))');
});

test("a fitted text is a well-formed start within its room", () => {
  const property = fc.property(fc.string({ unit: "binary" }), fc.nat(20), (text, room) => {
    const part = fitted(text, room);
    expect(text.startsWith(part) && part.isWellFormed()).toBe(true);
    expect(jsonLength(part)).toBeLessThanOrEqual(room);
  });
  fc.assert(property, { seed: 1 });
});
