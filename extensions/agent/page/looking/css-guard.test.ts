import { expect, test } from "vitest";
import { judgeCss } from "./css-guard";

test.each([
  "//input",
  "(//a)[1]",
  "xpath=//a",
  'input[value^="4"]',
  "input[ VALUE $= a i ]",
  "input[value]",
  "input[v\\61lue^=a]",
  "input[va\\lue^=a]",
  "input[*|value^=a]",
  "input[value/**/^=a]",
  'input[value^="a',
  'a[title="]"],input[value^=a]',
  'form:has(input[data-token*="a"])',
  'html:has(meta[content^="a"]) a',
  "input:invalid",
  "input:\\69nvalid",
  "input:i\\nvalid",
])("%s is refused", (css) => expect(judgeCss(css)).toHaveProperty("refused"));

test.each([
  ["#cart > .md\\:flex li:nth-child(2)", []],
  ["button[disabled]", []],
  ['input[name="user[value]"][type=password]', ["name", "type"]],
  ['a[href$="/cart"]', ["href"]],
])("%s is allowed", (css, tested) => expect(judgeCss(css)).toEqual({ tested }));
