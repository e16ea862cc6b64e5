// A selector answers yes or no about whatever it tests, so a run of them could spell out a secret.

const ATTRIBUTE_TEST =
  /\[\s*([^\s~|^$*=\]]*)\s*(?:([~|^$*]?=)\s*(?:"[^"]*"|'[^']*'|[^\]"']*)\s*[is]?\s*)?\]/gi;
const SECRET_BEARING =
  /val(?!id)|token|secret|pass|pwd|key|code|otp|cvv|cvc|card|iban|csrf|nonce|auth|session|pin\b|content|srcdoc|style|^on/i;
const VALUE_STATES = /:(?:(?:user-)?(?:in)?valid|in-range|out-of-range|placeholder-shown|autofill)/i;

export type CssVerdict = { refused: string } | { tested: string[] };

/** Refuses a selector, or names the attributes whose content it tests. */
export function judgeCss(css: string): CssVerdict {
  if (/^\s*(?:xpath\s*[=:]|\(*\.{0,2}\/)/i.test(css)) {
    return { refused: "XPath is not supported. Use role and name, or a CSS selector." };
  }
  const tested: string[] = [];
  // An escape outside brackets spells a class such as `.md\:flex`.
  const rest = css.replace(/\\[^\da-f\s]/gi, "_").replace(ATTRIBUTE_TEST, (_all, name: string, operator) => {
    if (operator || /value/i.test(name)) tested.push(name.toLowerCase());
    return " ";
  });
  const spelt = (css.match(/\[[^=\]]*/g) ?? []).some((name) => name.includes("\\")) && tested.length > 0;
  const hidden =
    /:[\w-]*\\/.test(css.replace(/\\:/g, "")) ||
    /[[\]]|\/\*/.test(rest) ||
    tested.some((name) => !/^[\w:-]+$/.test(name));
  if (spelt || hidden)
    return { refused: "locator.css is not a plain CSS selector. Use role and name instead." };
  if (VALUE_STATES.test(rest) || tested.some((name) => SECRET_BEARING.test(name))) {
    return {
      refused: "locator.css may not test a value, or an attribute that can hold a secret. Use label or name.",
    };
  }
  return { tested };
}
