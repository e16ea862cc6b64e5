// Whether the page's style sheets make use of a class or an attribute.

import { shadowOf } from "../looking/tree";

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

/** Undefined where that cannot be told: another origin's sheet cannot be read. */
function someSelector(element: Element, uses: (selector: string) => boolean): boolean | undefined {
  const roots = [element.getRootNode() as Document | ShadowRoot, shadowOf(element, element.localName)];
  const sheets = roots.flatMap((root) => (root ? [...root.styleSheets, ...root.adoptedStyleSheets] : []));
  let left = MOST_RULES;
  let unread = false;
  for (const sheet of sheets) {
    try {
      for (const selector of selectorsIn(sheet.cssRules)) {
        if (uses(selector)) return true;
        if (--left < 0) return undefined;
      }
    } catch {
      unread = true;
    }
  }
  return unread ? undefined : false;
}

/** Classes are for styles, so in doubt one is used. Other attributes mostly are not. */
export const isStyled = (element: Element, classNames: string[]): boolean =>
  someSelector(element, (selector) => classNames.some((className) => names(selector, className))) !== false;

export const stylesAttribute = (element: Element, name: string): boolean =>
  someSelector(element, (selector) =>
    [...selector.matchAll(/\[([\w-]+)/g)].some(([, used]) => used === name),
  ) === true;
