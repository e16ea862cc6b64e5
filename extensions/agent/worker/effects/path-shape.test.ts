import { expect, test } from "vitest";
import { pathShape } from "./path-shape";

test.each([
  ["/", "/"],
  ["/api/v2/place-order.php", "/api/v2/place-order.php"],
  ["/orders/8841/pay/", "/orders/*/pay/"],
  ["/reset/Zk3x9Qw1/ada%40mail.example", "/reset/*/*"],
  ["/search/rooibos", "/search/*"],
  ["/users/wombleton/settings", "/users/*/settings"],
  ["/api/zqxmark", "/api/*"],
  ["/a/b/c/d/e/f/g/h", "/a/b/c/d/e/f/*"],
])("%s has the shape %s", (path, shape) => {
  expect(pathShape(path, (part) => part === "rooibos")).toBe(shape);
});
