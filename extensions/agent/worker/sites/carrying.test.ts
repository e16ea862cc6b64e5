import { expect, test } from "vitest";
import { carried, valuesOf } from "./carrying";

const PAGE =
  "GET /api/items 200\n+ [101] link Copper kettle\n+ text £42.50 in stock\n+ [102] button Searching";

test.each([
  [{ items: [{ name: "Copper kettle", price: 42.5, sku: "K-9981" }] }, "", true],
  [{ html: "<p>Copper kettle</p>" }, "", true],
  [{ asked: "Copper kettle", found: [] }, "copper kettle", false],
  [{ kind: "button", as: "link", id: 101, self: "/api/items", mode: "search" }, "", false],
  [{ shop: "Copper kettle", theme: "dark", lang: "en-GB", region: "north" }, "", false],
])("%j, asked for by %j, carried the page's data: %s", (body, asked, expected) => {
  expect(carried(valuesOf(JSON.stringify(body), asked), PAGE)).toBe(expected);
});
