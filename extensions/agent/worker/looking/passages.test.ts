import fc from "fast-check";
import { expect, test } from "vitest";
import { pageOf, passagesWith, sectionOf } from "./passages";
import { jsonLength } from "./wording";

const GUIDE = [
  "# Guide",
  "## [Install](https://a.example/i)",
  "Run it.",
  "```\n# Usage\n```",
  "### Linux",
  "Use the **package** manager of [your system](https://a.example/hidden-word).",
  "## Usage",
  "| Flag | Does |\n| --- | --- |\n| -a | all |\n| -q | quiet |",
].join("\n\n");

test("a section runs to the next heading of its level, and code holds no headings", () => {
  expect(sectionOf(GUIDE, "install")).toBe(
    GUIDE.slice(GUIDE.indexOf("## [Install"), GUIDE.indexOf("\n\n## Usage")),
  );
  expect(sectionOf(GUIDE, "Usage")).toBe(GUIDE.slice(GUIDE.indexOf("## Usage")));
  expect(sectionOf(GUIDE, "Licence")).toBeNull();
});

test("a passage comes under its heading, and a row under its header", () => {
  expect(passagesWith(GUIDE, "QUIET")).toEqual(["## Usage\n| Flag | Does |\n| --- | --- |\n| -q | quiet |"]);
  expect(passagesWith(GUIDE, "package manager of your")[0]).toMatch(/^### Linux\nUse the/);
  expect(passagesWith(GUIDE, "hidden-word")).toEqual([]);
});

test("pages are bounded and add up to the text", () => {
  const texts = fc
    .array(fc.constantFrom("word", " ", "\n", "\n\n", '"', "😀"), { size: "large" })
    .map((parts) => parts.join(""));
  const property = fc.property(texts, fc.integer({ min: 12, max: 200 }), (text, room) => {
    let joined = "";
    for (let start: number | null = 0; start !== null; ) {
      const page = pageOf(text, start, room);
      expect(jsonLength(page.text)).toBeLessThanOrEqual(room);
      expect(page.next ?? Number.POSITIVE_INFINITY).toBeGreaterThan(start);
      joined += page.text;
      start = page.next;
    }
    expect(joined).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});
