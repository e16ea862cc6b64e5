// The state of the document as a whole.

import { redactText } from "../../../shared/privacy/redaction";
import { pageClass } from "../signals/page-class";

const BUSY =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), .spinner, .skeleton, .loading:not(html, body, img)";

export function about() {
  const showing = (element: Element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return {
    url: location.href,
    title: redactText(document.title).slice(0, 200),
    pageClass: document.body ? pageClass() : null,
    busy: document.readyState === "loading" || [...document.querySelectorAll(BUSY)].slice(0, 20).some(showing),
  };
}

export function viewport() {
  const { scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight, pageHeight: scrollHeight };
}
