// A locator for an element that will find it again, also once the page's ids and layout have changed.

import type { Container, Locator } from "../../../shared/wire";
import { type Box, closest } from "./box";
import { cardsAround, isCard, marksOf, piecesOf } from "./cards";
import { isControl } from "./clickable";
import { attribute } from "./dom";
import { elementOf } from "./elements";
import { bestMatches, TEST_IDS } from "./matching";
import { attributeText, nameOfBox } from "./names";
import { DIALOGS, FIELDS, LANDMARKS } from "./roles";
import { roleOfBox } from "./semantics";
import { look } from "./sight";

export interface Lasting {
  locator: Locator;
  /** Its name is a record's, not the page's own. */
  data: boolean;
}

const LONGEST_NAME = 80;

/** `Pay £42.10` and `Inbox (3)` will have other numbers next time. */
const withoutNumbers = (name: string) => name.replace(/\s*(?:\(|\p{Sc}\s?)\d.*|\s\d[\d.,]*\s?\p{Sc}.*/u, "");

/** The ways to name it, the most lasting first. */
function namings(box: Box): Container[] {
  const { element, tag } = box;
  const role = roleOfBox(box);
  const whole = nameOfBox(box).replace(/…$/, "").slice(0, LONGEST_NAME);
  const names = [...new Set([withoutNumbers(whole), whole])].filter(Boolean);
  const testId = TEST_IDS.map((name) => attributeText(element, name)).find(Boolean);
  const field = FIELDS.has(role) || tag === "input" ? attribute(element, "name") : null;
  return [
    ...names.map((name) => (/^(clickable|generic)$/.test(role) ? { text: name } : { role, name })),
    ...(testId ? [{ testId }] : []),
    ...(field && /^[\w.[\]-]+$/.test(field) ? [{ css: `${tag}[name="${field}"]` }] : []),
    ...(names.length ? [] : [{ role }]),
  ];
}

function holders(box: Box): Container[] {
  const cards = cardsAround(box).filter(isCard);
  const area = closest(
    box.parent,
    ({ role }) => LANDMARKS.has(role) || DIALOGS.has(role) || role === "group",
  );
  return [
    ...cards.flatMap((card) => marksOf(card).slice(0, 1)).map((name) => ({ role: "card", name })),
    ...(area ? [{ role: area.role, name: nameOfBox(area) || undefined }] : []),
  ];
}

function isData(box: Box): boolean {
  if (FIELDS.has(box.role) || box.role === "button") return false;
  const row = closest(box, (at) => isCard(at) && (at.role === "row" || piecesOf(at).length > 1));
  return box.role === "option" || (row !== null && (box.role === "link" || !isControl(box)));
}

export function lasting(id: number): Lasting | null {
  const { root, boxes } = look();
  const element = elementOf(id);
  if (!element) return null;
  const box = boxes.get(element);
  if (!box)
    return element.matches("[type=file]") ? { locator: { css: "input[type=file]" }, data: false } : null;
  const matches = (locator: Container, scopes = [root]) => {
    const selected = locator.css
      ? new Set([...boxes.keys()].filter((at) => at.matches(locator.css ?? "")))
      : null;
    return bestMatches(scopes, locator, selected).boxes;
  };
  const isOnly = (found: Box[]) => found.length === 1 && found[0] === box;
  const data = isData(box);
  const ways = namings(box);
  for (const way of ways) {
    if (isOnly(matches(way))) return { locator: way, data };
    const within = holders(box).find((holder) => isOnly(matches(way, matches(holder))));
    if (within) return { locator: { ...way, within }, data };
  }
  const [first] = ways;
  const nth = first ? matches(first).indexOf(box) : -1;
  return nth < 0 ? null : { locator: { ...first, nth }, data };
}
