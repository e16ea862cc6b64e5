import fc from "fast-check";
import { expect, test } from "vitest";
import vectors from "../../../actors/privacy/rules/vectors.json";
import { findSecrets, redactAfter, redactText, redactUrl } from "./redaction";
import { plainSpelling } from "./spelling";

test.each(vectors.texts)("text %j", (text, expected) => {
  expect(redactText(text)).toBe(expected);
  expect(redactText(expected)).toBe(expected);
});

test.each(vectors.urls)("address %j", (url, expected) => {
  expect(redactUrl(url)).toBe(expected);
  expect(redactUrl(expected)).toBe(expected);
});

test.each([
  ["Password", "hunter2", "[password]"],
  ["Password:", "sunshine", "[password]"],
  ["Your verification code is", "482 913", "[one-time code]"],
  ["Enter this verification code to finish signing in:", "482913", "[one-time code]"],
  ["Here is your verification code. It lasts ten minutes.", "482913", "[one-time code]"],
  ["CVC", "737", "[security code]"],
  ["Account number", "12345678", "[bank account]"],
  ["Paid with", "4111 1111 1111 1111", "[card number]"],
  ["Confirm your order", "4111111111111111", "[card number]"],
  ["Password", "Forgot it?", "Forgot it?"],
  ["Password", "Show", "Show"],
  ["Reset your password", "10:42", "10:42"],
  ["Reset your password", "help@shop.example", "help@shop.example"],
  ["Order number", "482913", "482913"],
  ["Your code is 482913", "Thanks", "Thanks"],
])("after %j, %j", (previous, text, expected) => {
  expect(redactAfter(previous, text)).toBe(expected);
});

test("plain spelling keeps a text's length, also in lower case", () => {
  const everyUnit = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).join(" ");
  expect(plainSpelling(everyUnit).toLowerCase()).toHaveLength(everyUnit.length);
});

test("removals are ordered, lie inside the text and split no character", () => {
  const piece = fc.oneof(fc.constantFrom(...vectors.texts.flat()), fc.string({ unit: "grapheme" }));
  const property = fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
    const text = pieces.join("");
    const edges = [0, ...findSecrets(text).flatMap(({ start, end }) => [start, end]), text.length];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    expect(redactText(text).isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
