// Rows that no text tells apart are told by a picture's alt text, or by a field's value.

import { type Box, boxesIn, closest, eachBox } from "./box";
import { hasOwnText, isRow } from "./cards";
import { attribute } from "./dom";
import { isSecret } from "./masking";
import { FIELDS } from "./roles";
import { valueOfBox } from "./states";

const MOST_LEVELS = 6;

export interface RowSign {
  row: WeakRef<Element>;
  /** The sign's place among the row's. */
  at: number;
  text: string;
  edits: number;
}

type Held = [field: Partial<HTMLInputElement>, value: string | undefined];

const edits = new WeakMap<EventTarget, number>();
const signsByRow = new WeakMap<Box, { signs: string[]; fields: Held[] }>();
const countsByList = new WeakMap<Box, Map<string, number>>();

function countEdit({ currentTarget: row }: Event): void {
  if (row) edits.set(row, (edits.get(row) ?? 0) + 1);
}

/** Alt texts, then values. A value's case and punctuation are left out, as a page may tidy them. */
function signsOf(row: Box): string[] {
  const known = signsByRow.get(row);
  // A script sets a value with no mutation and no event, so the scan may outlast it.
  if (known?.fields.every(([field, value]) => field.value === value)) return known.signs;
  const alts: string[] = [];
  const values: string[] = [];
  const fields: Held[] = [];
  eachBox(row, (box) => {
    if (box.tag === "img") alts.push(attribute(box.element, "alt") ?? "");
    if (!FIELDS.has(box.role)) return true;
    const field = box.element as Partial<HTMLInputElement>;
    fields.push([field, field.value]);
    const value = isSecret(box.element) ? "" : valueOfBox(box);
    values.push(value.toLowerCase().replace(/[\s\p{P}]/gu, ""));
    return false;
  });
  const signs = [...alts, ...values];
  signsByRow.set(row, { signs, fields });
  return signs;
}

function countsIn(list: Box): Map<string, number> {
  let counts = countsByList.get(list);
  if (!counts) {
    counts = new Map();
    for (const row of boxesIn(list)) {
      for (const sign of new Set(signsOf(row))) counts.set(sign, (counts.get(sign) ?? 0) + 1);
    }
    countsByList.set(list, counts);
  }
  return counts;
}

/** Null if text tells the box's row from the rest, or nothing does. */
export function rowSignOf(box: Box): RowSign | null {
  for (
    let row = box, level = 0;
    row.parent && !row.scrolls && level < MOST_LEVELS;
    row = row.parent, level++
  ) {
    if (!isRow(row)) continue;
    if (hasOwnText(row)) return null;
    const counts = countsIn(row.parent);
    const at = signsOf(row).findIndex((sign) => sign && counts.get(sign) === 1);
    const text = signsOf(row)[at];
    if (!text) continue;
    for (const type of ["input", "keydown"]) row.element.addEventListener(type, countEdit, true);
    return { row: new WeakRef(row.element), at, text, edits: edits.get(row.element) ?? 0 };
  }
  return null;
}

/** Typing in a row does not make it another row: what was typed is its sign from then on. */
export function keepsSign(box: Box, sign: RowSign): boolean {
  const held = sign.row.deref();
  const row = closest(box, (at) => at.element === held);
  if (!row) return false;
  const [signs, count] = [signsOf(row), edits.get(row.element) ?? 0];
  if (count !== sign.edits && !(sign.text && signs.includes(sign.text))) sign.text = signs[sign.at] ?? "";
  sign.edits = count;
  return sign.text ? signs.includes(sign.text) : !signs[sign.at];
}
