// The main content of a page that is an article.

import { Readability } from "@mozilla/readability";
import type { Box } from "./box";
import { copyOf } from "./copy";

const SHORTEST_ARTICLE = 500;

/** Null for a page that is no article. */
export function articleOf(root: Box): HTMLElement | null {
  const into = new DOMParser().parseFromString("", "text/html");
  const copy = copyOf(root, { into, article: true });
  if (!copy) return null;
  into.body.append(copy);
  const article = new Readability<HTMLElement>(into, {
    serializer: (node) => node as HTMLElement,
    keepClasses: true,
  }).parse();
  return article?.content && (article.length ?? 0) >= SHORTEST_ARTICLE ? article.content : null;
}
