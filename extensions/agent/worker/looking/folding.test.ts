import fc from "fast-check";
import { expect, test } from "vitest";
import type { Line } from "../../page/looking/line";
import { firstLook, pageFrom, ROOM } from "./folding";
import { jsonLength } from "./wording";

const refOf = (index: number) => index + 1;

function allPages(lines: Line[]): string[] {
  const pages = [firstLook(lines, refOf)];
  for (let next = pages[0]?.next; next; next = pages.at(-1)?.next) {
    expect(pages.length).toBeLessThanOrEqual(lines.length + 1);
    pages.push(pageFrom(lines, next.start, next.shown, refOf));
  }
  return pages.map((page) => page.text);
}

function links(count: number, more: Partial<Line> = {}): Line[] {
  return Array.from({ length: count }, (_, id) => ({
    id,
    role: "link",
    name: `Story number ${id}`,
    ...more,
  }));
}

const outlines = fc
  .array(
    fc.record({
      role: fc.constantFrom("text", "link", "button", "heading", "navigation", "row"),
      filler: fc.constantFrom("word ", '"\\', "語", "😀"),
      length: fc.constantFrom(0, 2, 8, 190),
      step: fc.integer({ min: -2, max: 1 }),
      place: fc.constantFrom({}, {}, { near: true }, { over: true }),
    }),
    { maxLength: 500, size: "max" },
  )
  .map((drafts) => {
    let depth = -1;
    return drafts.map(({ role, filler, length, step, place }, id) => {
      depth = Math.max(0, depth + step);
      const plain = role === "text" || role === "row" ? { plain: true } : {};
      return { id, role, name: `${filler.repeat(length)}<${id}>`, depth, ...plain, ...place } as Line;
    });
  });

test("every line is reachable in full, and every page is bounded", () => {
  const property = fc.property(outlines, (lines) => {
    const pages = allPages(lines);
    for (const page of pages) {
      expect(jsonLength(page)).toBeLessThanOrEqual(ROOM);
      expect(page.isWellFormed()).toBe(true);
    }
    const reached = new Set(pages.join("\n").match(/<\d+>/g));
    expect(lines.filter(({ id }) => !reached.has(`<${id}>`))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a small page is shown whole, nested, with no cursor", () => {
  const lines: Line[] = [
    { id: 1, role: "heading", name: "Mug", near: true },
    { id: 2, role: "text", name: "£9", depth: 1, plain: true, near: true },
    { id: 3, role: "button", name: "Add to cart", state: "disabled", depth: 1 },
  ];
  expect(firstLook(lines, refOf)).toEqual({
    text: "heading Mug\n text £9\n [3] button Add to cart (disabled)",
    next: undefined,
  });
});

test("a dialog comes first, then what is on screen", () => {
  const lines = links(2000);
  Object.assign(lines[1500] as Line, { near: true });
  Object.assign(lines[1999] as Line, { role: "dialog", name: "Cookies", over: true });
  const shown = firstLook(lines, refOf)
    .text.split("\n")
    .filter((line) => line.startsWith("["));
  expect(shown.slice(0, 3)).toEqual([
    "[2000] dialog Cookies",
    "[1501] link Story number 1500",
    "[1] link Story number 0",
  ]);
});

test("a long menu is folded with the way to open it, and leaves room for the content", () => {
  const lines: Line[] = [
    { id: 0, role: "navigation", name: "" },
    ...links(900, { depth: 1 }),
    { id: 0, role: "main", name: "" },
    { id: 0, role: "textbox", name: "Search", depth: 1 },
  ];
  expect(firstLook(lines, refOf).text).toMatch(
    / … \d+ more \(region 1\)\n\[902\] main\n \[903\] textbox Search$/,
  );
});

test("the pages of a long list repeat nothing", () => {
  const lines = links(3000);
  for (const line of lines.slice(1000, 1040)) line.near = true;
  expect(
    allPages(lines)
      .join("\n")
      .match(/Story number \d+/g),
  ).toHaveLength(3000);
});
