// A document as Markdown. Loaded on first use, as it brings Readability and turndown with it.

import { articleOf } from "./article";
import { copyOf } from "./copy";
import { markdownOf } from "./markdown";
import type { Scan } from "./scan";
import { pageable } from "./sight";

export { gathered, gatherMore } from "./feed";

function whole({ root }: Scan): { markdown: string; article: boolean } {
  const copy = copyOf(root, { into: document.implementation.createHTMLDocument(), article: false });
  return { markdown: copy ? markdownOf(copy) : "", article: false };
}

export const readWhole = pageable(whole);

/** The article, if the page is one; else all that is visible. */
export const readMain = pageable((scan) => {
  const markdown = articleOf(scan.root);
  return markdown === null ? whole(scan) : { markdown, article: true };
});
