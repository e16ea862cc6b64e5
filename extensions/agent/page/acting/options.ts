// Choosing: in a native select, whose list never opens in a tab that is behind, and in a page's own lists.

import { redactText } from "../../../shared/privacy/redaction";
import { elementOf, idOf } from "../looking/elements";
import { fieldValue, nameOf } from "../looking/semantics";
import { takeSnapshot } from "../looking/snapshot";
import { holds, parentOf } from "../looking/tree";
import { announce } from "./values";

export type Match<T> =
  { found: T[] } | { problem: "none" | "several" | "disabled" | "single"; wanted: string; offered: string[] };

const plain = (text: string) => text.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
const labelOf = (option: HTMLOptionElement) => redactText(option.label);

/** By label, else by value, else by a part of the label. */
function closest<T>(
  items: T[],
  wanted: string,
  label: (item: T) => string,
  value?: (item: T) => string,
): T[] {
  const tests = [
    (item: T) => label(item).trim() === wanted,
    (item: T) => plain(label(item)) === plain(wanted),
    (item: T) => value?.(item) === wanted,
    (item: T) => wanted !== "" && plain(label(item)).includes(plain(wanted)),
  ];
  return tests.map((test) => items.filter(test)).find((found) => found.length > 0) ?? [];
}

let chosen: { select: HTMLSelectElement; options: HTMLOptionElement[] } | undefined;

/** Finds the options, and keeps them for `choose`. Gives their labels. */
export function matchOptions(id: number, wanted: string[]): Match<string> | null {
  const select = elementOf(id);
  if (!(select instanceof HTMLSelectElement)) return null;
  const all = [...select.options].filter((option) => !option.hidden);
  if (wanted.length > 1 && !select.multiple) return { problem: "single", wanted: "", offered: [] };
  const options: HTMLOptionElement[] = [];
  for (const text of wanted) {
    const [option, ...others] = closest(all, text, labelOf, ({ value }) => redactText(value));
    if (!option) return { problem: "none", wanted: text, offered: all.slice(0, 60).map(labelOf) };
    if (others.length > 0) {
      const described = (at: HTMLOptionElement) =>
        `${labelOf(at)} (value ${redactText(at.value)}${at.closest("optgroup") ? `, in ${at.closest("optgroup")?.label}` : ""})`;
      return { problem: "several", wanted: text, offered: [option, ...others].slice(0, 20).map(described) };
    }
    if (option.matches(":disabled")) return { problem: "disabled", wanted: text, offered: [] };
    options.push(option);
  }
  chosen = { select, options };
  return { found: options.map(labelOf) };
}

export function holdsChoice(): boolean {
  if (!chosen) return false;
  const { select, options } = chosen;
  const values = (list: Iterable<HTMLOptionElement>) =>
    [...list]
      .map(({ value, label }) => `${value} ${label}`)
      .sort()
      .join("\n");
  return values(select.selectedOptions) === values(options);
}

export function choose(): void {
  if (!chosen || holdsChoice()) return;
  for (const option of chosen.select.options) option.selected = chosen.options.includes(option);
  announce(chosen.select);
}

let list: { box: Element; near: Element; before: Set<number> } | undefined;

/** Notes what is on the page before a list opens. True if it is open already. */
export function noteList(id: number): boolean {
  const box = elementOf(id);
  if (!box) return false;
  let near = box;
  for (let step = 0; step < 3 && (parentOf(near)?.clientHeight ?? 200) < 120; step++)
    near = parentOf(near) ?? near;
  list = { box, near, before: new Set(takeSnapshot().map((line) => line.id)) };
  return box.matches("[aria-expanded=true], [role=listbox], [role=menu], [role=radiogroup]");
}

/** The option in the open list, wherever the page mounted that. */
export function findOption(wanted: string): Match<{ element: number; name: string; selected: boolean }> {
  const { box, before } = list ?? { box: document.body, before: new Set() };
  const root = box.getRootNode() as Document | ShadowRoot;
  const owned = `${box.getAttribute("aria-controls")} ${box.getAttribute("aria-owns")}`.split(" ");
  const homes = [box, ...owned.flatMap((id) => root.getElementById(id) ?? [])];
  const lines = takeSnapshot().flatMap((line) => {
    const element = elementOf(line.id);
    const mine =
      element && element !== box && (!before.has(line.id) || homes.some((home) => holds(home, element)));
    return mine ? [{ ...line, element }] : [];
  });
  const options = lines.filter(({ role }) => /^(option|menuitem.*|treeitem|radio)$/.test(role));
  const offered =
    options.length > 0 ? options : lines.filter(({ name, role }) => name && !/status|alert/.test(role));
  const found = closest(
    offered,
    wanted,
    ({ name }) => name,
    ({ element }) => element.getAttribute("data-value") ?? "\0",
  );
  const names = (some: typeof lines) => some.slice(0, 40).map(({ name }) => name);
  if (found.length !== 1) {
    return {
      problem: found.length > 1 ? "several" : "none",
      wanted,
      offered: names(found.length > 1 ? found : offered),
    };
  }
  const selected = (element: Element) =>
    element.matches("[aria-checked=true], [aria-multiselectable=true] [aria-selected=true]");
  return {
    found: found.map(({ element, name }) => ({ element: idOf(element), name, selected: selected(element) })),
  };
}

/** Whether the control now shows the option as its choice. */
export function showsChoice(option: number, label: string): boolean {
  if (elementOf(option)?.matches("[aria-checked=true], [aria-selected=true], :checked")) return true;
  if (!list) return false;
  const { box, near } = list;
  const open = elementOf(option);
  const shown = [
    fieldValue(box),
    nameOf(box),
    open && holds(near, open) ? "" : (near as HTMLElement).innerText,
  ];
  return shown.some(
    (text) =>
      plain(text).includes(plain(label)) || (plain(text).length > 1 && plain(label).includes(plain(text))),
  );
}
