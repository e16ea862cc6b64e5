// Firefox puts on each element what Chromium has in `chrome.dom`.

Object.assign(chrome, {
  dom: {
    openOrClosedShadowRoot: (element: { openOrClosedShadowRoot: unknown }) => element.openOrClosedShadowRoot,
  },
});
