import { expect, test } from "vitest";
import effects from "../../../actors/privacy/rules/effects.json";
import { effectOfName, rateAddress, rateDialog } from "./wording";

test.each([
  "/unsubscribe?u=1",
  "/email/opt-out/abc",
  "/items/12/delete",
  "/account/delete",
  "/delete-account",
  "/deleteItem.php?id=3",
  "/index.php?action=delete&id=3",
  "/list?remove=3",
  "/blog/12/delete",
  "/orders/12/cancel",
  "/#/posts/7/delete",
  "/pay?amount=10&to=ann",
  "/checkout/place-order",
  "/newsletter/abbestellen",
])("%s is high", (path) => {
  expect(rateAddress(`https://site.example${path}`).risk).toBe("high");
});

test.each([
  "/",
  "/blog/how-to-delete-your-account",
  "/2026/why-people-unsubscribe-from-newsletters",
  "/help/delete-account",
  "/wiki/Delete",
  "/docs/http/methods/DELETE",
  "/search?q=delete",
  "/mail?deleted=1",
  "/checkout",
  "/pay",
  "/orders/12",
  "/order/confirmation",
  "/cart/remove/3",
  "/hotels/del/rooms",
  "/article#delete",
])("%s is low", (path) => {
  expect(rateAddress(`https://site.example${path}`).risk).toBe("low");
});

test.each([
  ["Delete this file?", "high"],
  ["Are you sure? This cannot be undone.", "high"],
  ["Your card will be charged £20. Continue?", "high"],
  ["Möchten Sie den Eintrag wirklich löschen?", "high"],
  ["¿Seguro que quieres eliminarlo?", "high"],
  ["本当に削除しますか？", "high"],
  ["Switch to the dark theme?", "medium"],
  ["What is your name?", "medium"],
])("accepting %j is %s", (message, risk) => {
  expect(rateDialog(message).risk).toBe(risk);
});

test("no excluding or declining term silences a strong one", () => {
  const terms = Object.values(effects.effects).flatMap(({ strong }) => Object.values(strong).flat());
  expect(terms.filter((term) => !effectOfName(term.replace(/[*^$]/g, "")))).toEqual([]);
});
