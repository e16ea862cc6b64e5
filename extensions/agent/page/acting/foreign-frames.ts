// Another extension's frame, such as a password manager's menu, detaches the debugger from the tab. So
// while an agent works here, such a frame is taken out before it loads.

import { shadowOf } from "../looking/tree";

const OBSERVED = { subtree: true, childList: true, attributeFilter: ["src"] };
/** A menu may come a while after the focus that calls it up. */
const LINGER_MS = 5000;

let expiry: ReturnType<typeof setTimeout> | undefined;
const observer = new MutationObserver((records) => {
  for (const { type, target, addedNodes } of records) {
    for (const node of type === "attributes" ? [target] : addedNodes)
      if (node instanceof Element) sweep(node, 50);
  }
});

/** Looks at no more than `most` elements of each tree: what an extension adds is small. */
function sweep(root: Element | ShadowRoot, most: number): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  const foreign: Element[] = [];
  for (let node: Node | null = root, seen = 0; node && seen < most; node = walker.nextNode(), seen++) {
    if (node instanceof HTMLIFrameElement && node.src.startsWith("chrome-extension://")) foreign.push(node);
    const shadow = node instanceof Element && shadowOf(node);
    if (!shadow) continue;
    if (expiry) observer.observe(shadow, OBSERVED);
    sweep(shadow, most);
  }
  for (const frame of foreign) frame.remove();
}

export function keepForeignFramesOut(roots: Iterable<Node>): void {
  for (const root of roots) observer.observe(root, OBSERVED);
  clearTimeout(expiry);
  expiry = setTimeout(letForeignFramesIn, LINGER_MS);
}

/** The person who helps in this tab needs their password manager. */
export function letForeignFramesIn(): void {
  observer.disconnect();
  expiry = undefined;
}

export function dropForeignFrames(): void {
  keepForeignFramesOut([document]);
  sweep(document.documentElement, Infinity);
}
