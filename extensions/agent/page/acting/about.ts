// The state of the document as a whole.

import { redactAddress } from "../looking/address";
import { redact } from "../looking/masking";
import { look } from "../looking/sight";
import { pageClass } from "../signals/page-class";

const BUSY =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), .spinner, .skeleton, .loading:not(html, body, img)";

export function about() {
  const showing = (element: Element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return {
    url: location.href,
    shownUrl: redactAddress(location.href).slice(0, 300),
    title: redact(document.title).slice(0, 200),
    pageClass: document.body ? pageClass() : null,
    busy:
      document.readyState === "loading" || [...document.querySelectorAll(BUSY)].slice(0, 20).some(showing),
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
