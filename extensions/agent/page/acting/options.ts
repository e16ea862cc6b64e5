// Choosing in a native select or a datalist, which never open in a tab that is behind.

import { redactText } from "../../../shared/privacy/redaction";
import { elementOf } from "../looking/elements";
import { announce } from "./control";

export type Match<T> =
  { found: T[] } | { problem: "none" | "several" | "disabled" | "single"; wanted: string; offered: string[] };

export const plain = (text: string) => text.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
const labelOf = (option: HTMLOptionElement) => redactText(option.label || option.value);

/** By label, else by value, else by a part of the label. */
export function closest<T>(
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

let chosen: { select: HTMLSelectElement | HTMLInputElement; options: HTMLOptionElement[] } | undefined;

/** Finds the options, and keeps them for `choose`. Gives their labels. */
export function matchOptions(id: number, wanted: string[]): Match<string> | null {
  const select = elementOf(id);
  const suggests = select instanceof HTMLInputElement && !select.readOnly && select.list?.options.length;
  if (!(suggests || select instanceof HTMLSelectElement)) return null;
  const all = [...(("options" in select ? select : select.list)?.options ?? [])].filter(
    (option) => !option.hidden,
  );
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
  if (select instanceof HTMLInputElement) return select.value === options[0]?.value;
  const values = (list: Iterable<HTMLOptionElement>) =>
    [...list]
      .map(({ value, label }) => `${value} ${label}`)
      .sort()
      .join("\n");
  return values(select.selectedOptions) === values(options);
}

export function choose(): void {
  if (!chosen || holdsChoice()) return;
  const { select, options } = chosen;
  if (select instanceof HTMLInputElement) select.value = options[0]?.value ?? "";
  else for (const option of select.options) option.selected = options.includes(option);
  announce(select);
}
