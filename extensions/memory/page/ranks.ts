// A link's place among the results of a search.

import { MARGINS } from "../../agent/page/signals/forms";
import { isShown } from "../../agent/page/signals/tree";
import { HEADINGS } from "./names";

const MOST_LINKS = 600;

const leadsOn = (link: HTMLAnchorElement): boolean =>
  /^https?:$/.test(link.protocol) && (link.host !== location.host || link.pathname !== location.pathname);

/** From the surest sign of a result to the weakest. */
const SIGNS: ((link: HTMLAnchorElement) => unknown)[] = [
  (link) => link.closest(HEADINGS) ?? link.querySelector(HEADINGS),
  (link) => link.host !== location.host,
  (link) => link.closest('li, article, [class*="result" i], [class*="product" i], [class*="card" i]'),
  () => true,
];

/** From 1. A result counts once, however many of its parts are links. */
export function rankOf(pressed: HTMLAnchorElement): number | undefined {
  const area = pressed.closest('main, [role="main"]') ?? document.body;
  if (!leadsOn(pressed) || (area.contains(pressed.closest(MARGINS)) && !pressed.closest("article, li")))
    return undefined;
  const links = [...area.querySelectorAll("a")]
    .slice(0, MOST_LINKS)
    .filter(
      (link) => leadsOn(link) && !link.closest('nav, [role="navigation"], body > :is(header, footer), aside'),
    );
  for (const sign of SIGNS) {
    const results = [...new Set(links.filter((link) => sign(link) && isShown(link)).map(({ href }) => href))];
    if (results.includes(pressed.href)) return results.indexOf(pressed.href) + 1;
  }
  return undefined;
}
