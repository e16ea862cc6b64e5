import { redactUrl } from "../../../shared/privacy/redaction";
import { attribute } from "./dom";
import { withoutEchoes } from "./masking";

export function redactAddress(address: string): string {
  return withoutEchoes(redactUrl(address));
}

/** Where a link leads, redacted; empty where that is no address. */
export function hrefOf(element: Element): string {
  const isLink = element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement;
  const href = isLink ? element.href : attribute(element, "href");
  return href && /^(?:https?|mailto|tel):/.test(href) ? redactAddress(href) : "";
}
