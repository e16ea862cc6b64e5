import fc from "fast-check";
import { expect, test } from "vitest";
import vectors from "../../../actors/privacy/rules/vectors.json";
import { scrubText, scrubUrl } from "./memory-redaction";
import { isSignInAddress, searchOf, siteClass } from "./site-classes";

test.each(vectors.memoryTexts)("text %j", (text, expected = text) => {
  expect(scrubText(text).text).toBe(expected);
  expect(scrubText(expected).removals).toEqual([]);
});

test.each(vectors.memoryUrls)("address %j", (url, expected = url) => {
  expect(scrubUrl(url).text).toBe(expected);
  expect(scrubUrl(expected).removals).toEqual([]);
});

test.each(vectors.searches)("the search in %j", (url, query) => expect(searchOf(url)).toBe(query));
test.each(vectors.services)("the class of %j", (url, kind) => expect(siteClass(url)).toBe(kind));
test.each(vectors.signIns)("%j signs in: %j", (url, signs) => expect(isSignInAddress(url)).toBe(signs));

test("what is scrubbed leaves nothing for the hub to remove", () => {
  const known = [...vectors.texts, ...vectors.memoryTexts].flat();
  const piece = fc.oneof(fc.constantFrom(...known), fc.string({ unit: "grapheme" }));
  const property = fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
    const text = pieces.join(" ");
    expect(scrubText(scrubText(text).text).removals).toEqual([]);
    const url = `https://shop.example/find?q=${encodeURIComponent(text)}`;
    expect(scrubUrl(scrubUrl(url).text).removals).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
