import { expect, test } from "vitest";
import { steady } from "./steady";

test.each([
  ["Cart (2)", "Cart (3)"],
  ["Resend in 30s", "Resend in 9s"],
  ["Ann, 3 minutes ago", "Ann, 1 hour ago"],
  ["Ends 10:15:02", "Ends 10:15:03"],
  ["Count: 0", "Count: 12"],
  ["12 likes", "1,300 likes"],
])("%s means the same as %s", (a, b) => expect(steady(a)).toBe(steady(b)));

test.each([
  ["Pay £42.10", "Pay £99.10"],
  ["Delete order 1001", "Delete order 1002"],
  ["Row 5", "Row 25"],
  ["2", "7"],
])("%s differs from %s", (a, b) => expect(steady(a)).not.toBe(steady(b)));
