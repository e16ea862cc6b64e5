import fc from "fast-check";
import { expect, test } from "vitest";
import effects from "../../../actors/privacy/rules/effects.json";
import fields from "../../../actors/privacy/rules/fields.json";
import { anyTerm, wholePattern, words } from "./terms";

const listsIn = (value: unknown): string[][] =>
  Array.isArray(value)
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(listsIn)
      : [];
const lists = listsIn({ effects, fields }).filter((list) => list.length > 0 && typeof list[0] === "string");

test("leaving out the terms that can't match changes no match", () => {
  const text = (list: string[]) =>
    fc.array(fc.oneof(fc.constantFrom(...list), fc.constantFrom("my", "the", "s", "x")), { maxLength: 4 });
  const cases = fc
    .constantFrom(...lists)
    .chain((list) => fc.tuple(fc.constant(list), text(list), fc.boolean()));
  fc.assert(
    fc.property(cases, ([list, parts, spaced]) => {
      const sample = words(parts.join(spaced ? " " : ""));
      expect(anyTerm(list).exec(sample)?.[0]).toBe(wholePattern(list).exec(sample)?.[0]);
      expect(sample.replace(anyTerm(list, { flags: "g" }), "_")).toBe(
        sample.replace(wholePattern(list, "g"), "_"),
      );
    }),
    { seed: 7, numRuns: 3000 },
  );
});
