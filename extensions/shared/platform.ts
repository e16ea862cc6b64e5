/** In an extension's own pages and its background. */
export const isFirefox = globalThis.location?.protocol === "moz-extension:";
