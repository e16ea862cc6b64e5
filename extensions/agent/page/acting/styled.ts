// Whether the page's style sheets make use of a class.

import { shadowOf } from "../looking/tree";

/** Past this many rules, a class is taken to be in use. */
const MOST_RULES = 50_000;

function* selectorsIn(rules: CSSRuleList): Generator<string> {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) yield rule.selectorText;
    else if (rule instanceof CSSScopeRule) yield `${rule.start} ${rule.end}`;
    else if (rule instanceof CSSImportRule && rule.styleSheet) yield* selectorsIn(rule.styleSheet.cssRules);
    if ("cssRules" in rule) yield* selectorsIn(rule.cssRules as CSSRuleList);
  }
}

function names(selector: string, className: string): boolean {
  const rests = selector.split(`.${CSS.escape(className)}`).slice(1);
  const byAttribute = [...selector.matchAll(/\[class\W?="([^"]*)"/g)];
  return (
    rests.some((rest) => !/^[\w-]/.test(rest)) ||
    byAttribute.some(([, part = ""]) => part.includes(className) || className.includes(part.trim()))
  );
}

/** In doubt they do: another origin's sheet cannot be read. */
export function isStyled(element: Element, classNames: string[]): boolean {
  const roots = [element.getRootNode() as Document | ShadowRoot, shadowOf(element, element.localName)];
  const sheets = roots.flatMap((root) => (root ? [...root.styleSheets, ...root.adoptedStyleSheets] : []));
  let left = MOST_RULES;
  try {
    for (const sheet of sheets) {
      for (const selector of selectorsIn(sheet.cssRules)) {
        if (--left < 0 || classNames.some((className) => names(selector, className))) return true;
      }
    }
    return false;
  } catch {
    return true;
  }
}
