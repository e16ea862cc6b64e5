import { expect, test } from "vitest";
import { hubOrigin, isExposed, ruleHost, sameHub } from "./addresses";

test.each([
  [" 127.0.0.1:7455 ", "http://127.0.0.1:7455"],
  ["localhost:7455/", "http://localhost:7455"],
  ["HTTPS://Hub.Example/v1/actions/mcp", "https://hub.example"],
  ["http://127.0.0.1:7455@other.example", undefined],
  ["ftp://hub.example", undefined],
  ["javascript:alert(1)", undefined],
  ["my hub", undefined],
  ["", undefined],
])("the hub typed as %j is %j", (typed, origin) => {
  expect(hubOrigin(typed)).toBe(origin);
});

test.each([
  ["http://127.0.0.1:7455", false],
  ["http://[::1]:7455", false],
  ["http://localhost", false],
  ["https://hub.example", false],
  ["http://hub.example", true],
  ["http://127.0.0.1.hub.example", true],
])("%s is exposed: %s", (origin, exposed) => {
  expect(isExposed(origin)).toBe(exposed);
});

test.each([
  ["https://Shop.Example/cart?id=1", "shop.example"],
  ["*.shop.example", "shop.example"],
  ["localhost:3000", "localhost:3000"],
  ["bücher.example", "xn--bcher-kva.example"],
  ["two words", undefined],
])("the rule typed as %j is on %j", (typed, host) => {
  expect(ruleHost(typed)).toBe(host);
});

test.each([
  ["http://127.0.0.1:7455", true],
  ["http://[::1]:7455", true],
  ["http://127.0.0.1:7456", false],
  ["https://localhost:7455", false],
  ["http://127.0.0.1.example:7455", false],
])("%s is the hub at localhost: %s", (origin, same) => {
  expect(sameHub(origin, "http://localhost:7455")).toBe(same);
});
