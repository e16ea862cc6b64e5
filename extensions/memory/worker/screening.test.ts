import fc from "fast-check";
import { expect, test } from "vitest";
import { scrubText } from "../../shared/privacy/memory-redaction";
import type { Happening } from "../reports";
import { SITE_ALONE } from "./rules";
import { screened, screenedUrl } from "./screening";

const ALL = { actions: true, excerpt: true, shopping: true, sends: false };

test("every text of an event is redacted, however deep", () => {
  const items = [{ name: "Gift for ada@example.org" }];
  expect(screened({ kind: "order", at: 1, items, number: "0123456789" }, ALL)).toEqual({
    kind: "order",
    at: 1,
    items: [{ name: "Gift for [email address]" }],
    number: "0123456789",
    removals: [{ kind: "email address", reason: "its shape", field: "name", count: 1 }],
  });
});

test("a script that says more than its scope allows is not believed", () => {
  const said: Happening[] = [
    { kind: "click", at: 1, control: "button", name: "Send" },
    { kind: "send", at: 1 },
    { kind: "return", at: 1, awayMs: 5, title: "Inbox" },
  ];
  expect(said.map((one) => screened(one, SITE_ALONE))).toEqual([
    undefined,
    undefined,
    { kind: "return", at: 1, awayMs: 5 },
  ]);
});

test("a cut leaves no part of a secret, and makes none", () => {
  const ending = fc.constantFrom("4111 1111 1111 1111", "ada@example.org", "Order 020 7946 0958 1234 5678");
  const property = fc.property(fc.integer({ min: 260, max: 300 }), ending, (length, text) => {
    const { title = "" } = screened({ kind: "page", at: 1, title: `${"x".repeat(length)} ${text}` }, ALL) as {
      title?: string;
    };
    expect(title).not.toMatch(/4111|ada/);
    expect(scrubText(title).removals).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test("what was typed leaves an address, but for the search", () => {
  expect(screenedUrl("https://a.example/find?q=boots&note=for+Ada&size=42", ["q", "note"]).url).toBe(
    "https://a.example/find?q=boots&note=[typed]&size=42",
  );
});
