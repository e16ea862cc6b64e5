// HTML to Markdown: turndown, with tables, and in time linear in a long list.

import Turndown from "turndown";

/** turndown copies all that it has written for each further child, so children are converted in groups. */
const GROUP = 64;

function group(element: Element): void {
  let number = Number(element.getAttribute("start")) || 1;
  const children = [...element.childNodes];
  for (const child of children) {
    if (!(child instanceof Element)) continue;
    if (element.localName === "ol" && child.localName === "li") child.setAttribute("value", `${number++}`);
    group(child);
  }
  if (children.length <= GROUP * 2) return;
  element.replaceChildren();
  for (let at = 0; at < children.length; at += GROUP) {
    const holder = element.ownerDocument.createElement("x-group");
    holder.append(...children.slice(at, at + GROUP));
    element.append(holder);
  }
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function span(cell: Element): number {
  return Math.min(20, Math.max(1, Number(cell.getAttribute("colspan")) || 1));
}

function table(content: string): string {
  const lines = content.split("\n").filter((line) => line.trim());
  const first = lines.findIndex((line) => line.startsWith("|"));
  const columns = (lines[first]?.match(/(?<!\\)\|/g)?.length ?? 1) - 1;
  if (columns) lines.splice(first + 1, 0, `|${" --- |".repeat(columns)}`);
  if (first > 0) lines.splice(first, 0, "");
  return `\n\n${lines.join("\n")}\n\n`;
}

function link(content: string, node: HTMLElement): string {
  const href = node.getAttribute("href")?.replace(/[() ]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  if (!href || !content.trim()) return content;
  if (!content.includes("\n")) return `[${content}](${href})`;
  // A whole card may be one link. Its first line then carries the address.
  return content.replace(
    /^(#+ |- )?(.*\S.*)$/m,
    (_line, mark = "", text) => `${mark}[${text.trim()}](${href})`,
  );
}

function emphasis(content: string, node: HTMLElement): string {
  const mark = node.localName === "b" || node.localName === "strong" ? "**" : "*";
  return /[\p{L}\p{N}]/u.test(content) && !content.includes("\n") ? mark + content + mark : content;
}

function listItem(content: string, node: HTMLElement): string {
  const mark = node.hasAttribute("value") ? `${node.getAttribute("value")}. ` : "- ";
  const text = content
    .trim()
    .replace(/\n\n+/g, "\n")
    .replaceAll("\n", `\n${" ".repeat(mark.length)}`);
  return text ? `\n${mark}${text}\n` : "";
}

const turndown = new Turndown({
  headingStyle: "atx",
  codeBlockStyle: "fenced",
  emDelimiter: "*",
  hr: "---",
  br: "",
  // An empty cell keeps its column.
  blankReplacement: (_content, node) => ((node as { isBlock?: boolean }).isBlock ? "\n\n" : ""),
})
  .addRule("cell", {
    filter: ["td", "th"],
    replacement: (content, node) => ` ${oneLine(content).replaceAll("|", "\\|")} ${"|".repeat(span(node))}`,
  })
  .addRule("row", {
    filter: "tr",
    replacement: (content) => (/[^\s|]/.test(content) ? `\n|${content}\n` : ""),
  })
  .addRule("table", { filter: "table", replacement: table })
  .addRule("link", { filter: "a", replacement: link })
  .addRule("item", { filter: "li", replacement: listItem })
  .addRule("emphasis", { filter: ["b", "strong", "i", "em"], replacement: emphasis })
  .addRule("struck", { filter: ["del", "s"], replacement: (content) => `~~${content}~~` })
  .addRule("heading", {
    filter: ["h1", "h2", "h3", "h4", "h5", "h6"],
    replacement: (content, node) => `\n\n${"#".repeat(Number(node.localName[1]))} ${oneLine(content)}\n\n`,
  })
  .addRule("picture", { filter: "img", replacement: () => "" });

// A model reads this, and copies from it: a backslash before every `_` and `*` would change what it copies.
turndown.escape = (text) => text.replace(/^(#{1,6} |```)/, "\\$1");

export function markdownOf(copy: HTMLElement): string {
  const holder = copy.ownerDocument.createElement("div");
  holder.append(copy);
  group(holder);
  return turndown.turndown(holder).replace(/\n[ \n]*\n/g, "\n\n");
}
