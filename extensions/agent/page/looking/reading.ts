// A document as Markdown. Loaded on first use, as it brings Readability and turndown with it.

import { articleOf } from "./article";
import { copyOf } from "./copy";
import { markdownOf } from "./markdown";
import { lookAfresh } from "./sight";

export { gathered, gatherMore } from "./feed";

/** The article, if one is wanted and the page is one; else all that is visible. */
export function read(mainOnly: boolean): { markdown: string; article: boolean } {
  const { root } = lookAfresh();
  const article = mainOnly ? articleOf(root) : null;
  if (article !== null) return { markdown: article, article: true };
  const copy = copyOf(root, { into: document.implementation.createHTMLDocument(), article: false });
  return { markdown: copy ? markdownOf(copy) : "", article: false };
}
