import fc from "fast-check";
import { expect, test } from "vitest";
import { fileName, isFile } from "./downloads";

test.each([
  ['attachment; filename="a b.csv"', "http://x.example/y", "a b.csv"],
  ["attachment; filename=plain.txt; size=3", "http://x.example/y", "plain.txt"],
  ["attachment; filename=x.pdf; filename*=UTF-8''%E6%9D%B1.pdf", "http://x.example/y", "東.pdf"],
  ['attachment; filename="../../.bashrc"', "http://x.example/y", "_.._.bashrc"],
  ["", "http://x.example/a/r%C3%A9.pdf?x=1", "ré.pdf"],
  ["", "http://x.example/100%", "100%"],
  ["", "blob:http://x.example/1", "download"],
])("%s from %s is named %s", (disposition, url, name) => expect(fileName(disposition, url)).toBe(name));

test("a name is never a path, hidden, empty, long or ill-formed", () => {
  const given = fc.array(fc.constantFrom(..."./\\ a\n\u202e", "🎉"), { maxLength: 200, size: "max" });
  const safe = fc.property(given, (characters) => {
    const name = fileName("", "", characters.join(""));
    expect(name).toMatch(/^[^. /\\\p{C}][^/\\\p{C}]{0,119}$/u);
  });
  fc.assert(safe, { seed: 1 });
});

test.each([
  ["text/html; charset=utf-8", "", false],
  ["application/json", "inline", false],
  ["image/png", "", false],
  ["", "", false],
  ["text/html", "Attachment", true],
  ["application/pdf", "inline", true],
  ["text/csv", "", true],
  ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "", true],
])("%s, %s is a file: %s", (type, disposition, file) => expect(isFile(type, disposition)).toBe(file));
