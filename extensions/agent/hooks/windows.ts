// Hands the engine a new tab that a script opens, since the browser would raise it.

import { apply, hook, tell } from "./hook";

export function openBehind(): void {
  hook(window, "open", (native, self, args) => {
    const [url, name, features] = [`${args[0] ?? ""}`, `${args[1] ?? ""}`, `${args[2] ?? ""}`];
    const address = url ? URL.parse(url, document.baseURI)?.href : undefined;
    // A sized or named pop-up usually talks to its opener, so it must be a real one.
    const plainTab = (!name || name === "_blank") && /^(\s|,|noopener|noreferrer)*$/.test(features);
    const request = plainTab
      ? `open ${address}`
      : `popup ${address} ${encodeURIComponent(name.toWellFormed())}`;
    if (!address || !tell(request)) return apply(native, self, args);
    return features
      ? null
      : { closed: false, location: { href: address }, focus() {}, blur() {}, close() {} };
  });
  // A link that is in no document sends its click past no listener of the engine's.
  hook(HTMLElement.prototype, "click", (native, self, args) => {
    const loose = self instanceof HTMLAnchorElement && !self.isConnected && !self.hasAttribute("download");
    return loose && self.target === "_blank" && tell(`open ${self.href}`)
      ? undefined
      : apply(native, self, args);
  });
}
