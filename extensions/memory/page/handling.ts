// Scrolling, copying, printing and finding.

import { takesText } from "../../agent/page/signals/tree";
import { targetOf } from "./listening";
import { isInPrivateForm, isPersonal } from "./private-fields";
import type { Watching } from "./watching";

const SCROLL_MS = 200;

function watchScrolling(page: Watching): void {
  let furthest = 0;
  let isWaiting = false;
  const measure = (scroller: Element) => {
    const { scrollTop, clientHeight, scrollHeight } = scroller;
    // An app may scroll its main pane and not the document. A small pane is a menu.
    if (scrollTop === 0 || clientHeight < innerHeight / 2) return;
    const quarter = Math.min(4, Math.floor((4 * (scrollTop + clientHeight + 2)) / scrollHeight));
    if (quarter > furthest) page.note({ kind: "scroll", quarter });
    furthest = Math.max(furthest, quarter);
  };
  const scrollerOf = ({ target }: Event) =>
    target instanceof Element ? target : (document.scrollingElement ?? document.documentElement);
  page.on("scrollend", (event) => measure(scrollerOf(event)));
  page.on("scroll", (event) => {
    if (isWaiting || furthest === 4) return;
    isWaiting = true;
    measure(scrollerOf(event));
    page.after(SCROLL_MS, () => {
      isWaiting = false;
      measure(scrollerOf(event));
    });
  });
}

function copiedLength(from: Element | undefined): number {
  if (from && takesText(from) && (isPersonal(from) || isInPrivateForm(from))) return 0;
  if (from instanceof HTMLInputElement || from instanceof HTMLTextAreaElement)
    return (from.selectionEnd ?? 0) - (from.selectionStart ?? 0);
  return getSelection()?.toString().length ?? 0;
}

export function watchHandling(page: Watching): void {
  watchScrolling(page);
  page.on("copy", (event) => {
    const length = copiedLength(targetOf(event));
    if (length > 0) page.note({ kind: "copy", length });
  });
  page.on("beforeprint", () => page.note({ kind: "browser_action", action: "print" }));
  // A browser tells a page of its find bar only by the shortcut, or by a match in a folded part.
  const noteFind = () => page.note({ kind: "browser_action", action: "find" });
  page.on("beforematch", noteFind);
  page.on("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "F3" || ((ctrlKey || metaKey) && /^f$/i.test(key))) noteFind();
  });
}
