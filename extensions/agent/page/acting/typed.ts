// Remembers which fields were typed into: to keep a tab with unsent input open, and to keep from the
// agent what the person typed while helping.

import { markPrivate } from "../looking/masking";
import { fieldKind, rawValue } from "./fields";
import { letForeignFramesIn } from "./foreign-frames";
import { isArmed } from "./guard";

const MOST = 500;
const unsent = new Set<Element>();
const byPerson = new Set<Element>();
let hiding = false;

export function noticeTyping(): void {
  const onInput = (event: Event) => {
    const [field] = event.composedPath();
    if (!event.isTrusted || !(field instanceof Element) || unsent.size >= MOST) return;
    if (!/text|editor/.test(fieldKind(field) ?? "")) return;
    unsent.add(field);
    if (!isArmed() && byPerson.size < MOST) byPerson.add(field);
    if (!isArmed() && hiding) markPrivate(field);
  };
  const onSubmit = ({ target }: Event) => {
    for (const field of unsent) if ((field as HTMLInputElement).form === target) unsent.delete(field);
  };
  addEventListener("input", onInput, true);
  addEventListener("submit", onSubmit, true);
}

export function hasUnsentInput(): boolean {
  const searches = (field: Element) =>
    field.matches("[type=search], [role=searchbox], [role=search] *, search *");
  return [...unsent].some(
    (field) => field.checkVisibility() && rawValue(field).trim() !== "" && !searches(field),
  );
}

export function hideTyping(): void {
  hiding = true;
  letForeignFramesIn();
  for (const field of byPerson) markPrivate(field);
}
