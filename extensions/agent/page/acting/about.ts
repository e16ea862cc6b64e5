// The state of the document as a whole.

import { redactAddress } from "../looking/address";
import { eachBox } from "../looking/box";
import { fits, selectAll } from "../looking/dom";
import { redact } from "../looking/masking";
import { look } from "../looking/sight";
import { pageClass } from "../signals/page-class";

const BUSY =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), .spinner, .skeleton, .loading:not(html, body, img)";

const DRAWN = "img,svg,canvas,video,audio,iframe,embed,object,input,textarea,select,button";
/** A page that stays empty for longer is meant to be. */
const LONGEST_EMPTY_MS = 5000;

let emptySince: number | undefined;

/** Asks the DOM first, which settles it for nearly every page without a scan. */
function isEmpty(area: Element): boolean {
  const texts = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { nodeValue, parentElement } = texts.currentNode;
    if (nodeValue?.trim() && !parentElement?.matches("script,style,noscript")) return false;
  }
  if (area.querySelector(DRAWN)) return false;
  const box = look().boxes.get(area);
  let empty = !box?.holdsText && !box?.holdsControl;
  if (box && empty) eachBox(box, ({ element }) => (empty &&= !fits(element, DRAWN)));
  return empty;
}

/** Whether the main content has yet to be put in by a script. */
function awaitsContent(): boolean {
  const mains = selectAll(document, "main,[role=main]").filter((main) => main.checkVisibility());
  const areas = mains.length ? mains : selectAll(document, "body");
  const empty = areas.length > 0 && selectAll(document, "script").length > 0 && areas.every(isEmpty);
  emptySince = empty ? (emptySince ?? performance.now()) : undefined;
  return emptySince !== undefined && performance.now() - emptySince < LONGEST_EMPTY_MS;
}

export function about() {
  const showing = (element: Element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return {
    url: location.href,
    shownUrl: redactAddress(location.href).slice(0, 300),
    title: redact(document.title).slice(0, 200),
    pageClass: document.body ? pageClass() : null,
    busy:
      document.readyState === "loading" ||
      [...document.querySelectorAll(BUSY)].slice(0, 20).some(showing) ||
      awaitsContent(),
  };
}

export function viewport() {
  const { scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight, pageHeight: scrollHeight };
}

/** Masks texts that the page gave by another way, such as its console. */
export function mask(texts: string[]): string[] {
  look(); // Learns what the secret fields hold.
  return texts.map(redact);
}
