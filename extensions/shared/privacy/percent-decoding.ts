/** Decodes as a form's value is, and leaves a stray `%` as it stands. */
export const percentDecoded = (text: string): string =>
  new URLSearchParams(`v=${text.replaceAll("&", "%26")}`).get("v") ?? text;
