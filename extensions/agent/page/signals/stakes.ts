// The amount and the recipient that a page shows for an action. An approval lapses when either changes.

import rules from "../../../../actors/privacy/rules/effects.json";
import { redactText } from "../../../shared/privacy/redaction";
import { type AnyTerm, anyTerm, words } from "../../../shared/privacy/terms";
import { DIALOGS } from "./forms";
import { fieldLabels, identifiers } from "./labels";
import { secretKind } from "./secret-field";
import { FIELDS, isShown, lineage, parentOf, textOf, within } from "./tree";

const NUMBER = String.raw`\d{1,9}(?:[.,'’\s]\d{3}){0,4}(?:[.,]\d{1,2})?(?!\d)`;
const CURRENCY = String.raw`(?:(?:US|CA|AU|NZ|HK|MX|NT|R|C|A)?\p{Sc}|(?<![A-Z])(?:USD|EUR|GBP|CHF|JPY|CNY|KRW|RUB|BRL|CAD|AUD|MXN|INR|SEK|NOK|DKK|PLN)(?![A-Z]))`;
const AMOUNT = new RegExp(
  `${CURRENCY} ?${NUMBER}|(?<![\\d.,])${NUMBER} ?(?:${CURRENCY}(?! ?\\d+[.,]\\d)|円|元|원|руб\\.?|zł|kr\\b|euros?\\b|dollars?\\b)`.replaceAll(
    "’\\s",
    "’ \\u00a0\\u202f",
  ),
  "gu",
);
const EMAIL = /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}/g;
const TOTAL = anyTerm(rules.total);
const NOT_TOTAL = anyTerm(rules.notTotal);
const RECIPIENT = anyTerm(rules.recipient);
const NAMED_AFTER_TO = /\b(?:to|an|aan|à|para|a|with) (\p{Lu}[\p{L}'’&-]*(?: \p{Lu}[\p{L}'’&-]*){0,3})/u;
const MOST_TEXT = 8000;

/** The containers of a control, innermost first, as far as its dialog. */
function containers(control: Element): Element[] {
  const all = lineage(control, 14).slice(1);
  const edge = all.findIndex((container) => container.matches(`${DIALOGS}, body`));
  return edge < 0 ? all : all.slice(0, edge + 1);
}

function amountsIn(text: string): string[] {
  return [...new Set(text.replace(/[\u00a0\u202f]/g, " ").match(AMOUNT))];
}

function valuesOf(container: Element, label: AnyTerm): [Element, string][] {
  return within(container, FIELDS)
    .filter(
      (field) =>
        isShown(field) &&
        !field.matches('[type="checkbox"], [type="radio"], [type="submit"], [type="button"]'),
    )
    .filter((field) => [...fieldLabels(field), ...identifiers(field)].some((text) => label.test(text)))
    .map((field) => {
      if (field instanceof HTMLSelectElement) return [field, field.selectedOptions[0]?.label ?? ""];
      return [field, ("value" in field ? String(field.value) : textOf(field, 200)).trim()];
    });
}

/** The last total, which is the one after tax and delivery. Its figure may be on the next line. */
function totalIn(text: string): string | undefined {
  const lines = text.split("\n");
  return lines
    .map((line, index) => {
      const said = words(line);
      if (!TOTAL.test(said) || NOT_TOTAL.test(said)) return undefined;
      const fromLabel = line.slice(Math.max(0, line.search(/\btotal/i)));
      return amountsIn(fromLabel)[0] ?? amountsIn(line)[0] ?? amountsIn(lines[index + 1] ?? "")[0];
    })
    .findLast(Boolean);
}

/** `costs` says that the action is about money, so that a figure around it can be its amount. */
export function amountOf(control: Element, names: string[], costs: boolean): string | undefined {
  const [named] = amountsIn(names.join("\n"));
  if (named) return named;
  let sole: string | undefined;
  for (const container of containers(control)) {
    const entered = valuesOf(container, TOTAL).find(
      ([field, value]) => /^\D{0,4}\d[\d., ]{0,14}\D{0,4}$/.test(value) && !secretKind(field),
    );
    if (entered) return entered[1];
    if (!costs) {
      if (container.matches("form")) break;
      continue;
    }
    const text = textOf(container, MOST_TEXT, "select, textarea, del, s");
    const total = totalIn(text);
    if (total) return total;
    const amounts = amountsIn(text);
    if (amounts.length === 1) sole ??= amounts[0];
    // The price in a row of a list is that row's own.
    if (sole && container.matches("li, tr, article")) break;
  }
  return sole;
}

/** An account number stays masked, but for its end: two payees must not look the same. */
function shown(field: Element, value: string): string {
  const kind = value && secretKind(field);
  if (kind)
    return kind === "bank account" || kind === "card number"
      ? `[${kind}] ending ${value.replace(/\s/g, "").slice(-4)}`
      : "";
  // Mail composers turn each address into a chip beside the field.
  const row = parentOf(field);
  const chips = row && within(row, FIELDS).length === 1 ? (textOf(row, 600).match(EMAIL) ?? []) : [];
  return [...new Set([...chips, value])].filter(Boolean).join(", ");
}

function recipientIn(text: string): string | undefined {
  const lines = text.split("\n");
  for (const [index, line] of lines.entries()) {
    const [label = "", value] = line.split(/[:：]/, 2);
    if (label.length < 24 && RECIPIENT.test(words(label)) && (value !== undefined || !label.includes(" "))) {
      return value?.trim() || lines[index + 1];
    }
  }
  return undefined;
}

function recipientInSentence(text: string): string | undefined {
  return text.match(EMAIL)?.join(", ") ?? NAMED_AFTER_TO.exec(text)?.[1];
}

function recipientWithin(container: Element): string | undefined {
  const fields = valuesOf(container, RECIPIENT);
  if (fields.length)
    return fields
      .map(([field, value]) => shown(field, value))
      .filter(Boolean)
      .join(", ");
  const text = textOf(container, MOST_TEXT, `${FIELDS}, label, button`);
  const asks = container.matches(DIALOGS) || (text.length < 200 && /[?？]/.test(text));
  return recipientIn(text) ?? (asks ? recipientInSentence(text) : undefined);
}

export function recipientOf(control: Element, names: string[]): string | undefined {
  let found = recipientInSentence(names.join("\n"));
  for (const container of containers(control)) found ??= recipientWithin(container);
  return found ? redactText(found).slice(0, 400) : undefined;
}
