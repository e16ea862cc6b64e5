// Choosing in a list that a page draws itself, wherever it mounts that.

import { elementOf, idOf } from "../looking/elements";
import { fieldValue, nameOf } from "../looking/semantics";
import { type Line, takeSnapshot } from "../looking/snapshot";
import { holds, parentOf } from "../looking/tree";
import { closest, type Match, plain } from "./options";
import { nextFrames, paneAround } from "./scroll";

interface List {
  box: Element;
  /** The small block around the box, where a choice is shown. */
  near: Element;
  /** The lines that were on the page while the list was shut. */
  before: Set<number>;
  scrolls: number;
}
type Option = Line & { element: Element };

const OPTION = /^(option|menuitem.*|treeitem|radio)$/;
const ALWAYS_OPEN = "[role=listbox], [role=menu], [role=radiogroup]";
const MOST_SCROLLS = 200;

let list: List | undefined;

export const isListOpen = (): boolean =>
  !!list && (list.box.ariaExpanded === "true" || list.box.querySelector("[aria-expanded=true]") !== null);

/** Notes what is on the page before a list opens. True if it is open already. */
export function noteList(id: number): boolean {
  const box = elementOf(id);
  // An open list may hide the rest of the page, its own box included.
  if (!box) return isListOpen();
  let near = box;
  for (let step = 0; step < 3 && (parentOf(near)?.clientHeight ?? 200) < 120; step++)
    near = parentOf(near) ?? near;
  const lines = takeSnapshot();
  list = { box, near, before: new Set(), scrolls: 0 };
  // A list that does not say whether it is open is so if it is the only one with options in sight.
  const loose = lines.filter((line) => line.role === "option" && !elementOf(line.id)?.closest("select"));
  const open =
    isListOpen() ||
    box.matches(ALWAYS_OPEN) ||
    (box.ariaExpanded === null && loose.length > 0 && isFloating(loose[0]));
  list.before = new Set(lines.filter((line) => !open || !OPTION.test(line.role)).map((line) => line.id));
  return open;
}

function isFloating(line: Line | undefined): boolean {
  for (let at = line && elementOf(line.id); at; at = parentOf(at)) {
    if (list && holds(at, list.box)) return false;
    if (/absolute|fixed/.test(getComputedStyle(at).position)) return true;
  }
  return false;
}

function offered(): Option[] {
  if (!list) return [];
  const { box, before } = list;
  const root = box.getRootNode() as Document | ShadowRoot;
  const owned = `${box.getAttribute("aria-controls")} ${box.getAttribute("aria-owns")}`.split(" ");
  const homes = [box, ...owned.flatMap((id) => root.getElementById?.(id) ?? [])];
  const lines = takeSnapshot().flatMap((line) => {
    const element = elementOf(line.id);
    return element && element !== box ? [{ ...line, element }] : [];
  });
  const own = lines.filter(({ element }) => homes.some((home) => holds(home, element)));
  const fresh = lines.filter(({ id }) => !before.has(id));
  const options = [own, fresh]
    .map((some) => some.filter(({ role }) => OPTION.test(role)))
    .find((some) => some.length);
  return (
    options ??
    [...new Set([...own, ...fresh])].filter(({ name, role }) => name && !/status|alert|listbox/.test(role))
  );
}

const isTicked = (element: Element): boolean =>
  element.matches(
    "[aria-checked=true], [aria-multiselectable=true] [aria-selected=true], [class*=multiple] [aria-selected=true]",
  );

export function findOption(wanted: string): Match<{ element: number; name: string; selected: boolean }> {
  const all = offered();
  const found = closest(
    all,
    wanted,
    ({ name }) => name,
    ({ element }) => element.getAttribute("data-value") ?? "\0",
  );
  const [option, ...others] = found;
  if (option && others.length === 0) {
    return {
      found: [{ element: idOf(option.element), name: option.name, selected: isTicked(option.element) }],
    };
  }
  const names = (option ? found : all).slice(0, 40).map(({ name }) => name);
  return { problem: option ? "several" : "none", wanted, offered: names };
}

/** Shows the list's next options, starting from its top. False at its end. */
export async function scrollList(): Promise<boolean> {
  const pane = paneAround(offered()[0]?.element);
  if (!list || !pane || list.scrolls++ >= MOST_SCROLLS) return false;
  const before = pane.scrollTop;
  const top = list.scrolls === 1 && before > 0 ? 0 : before + pane.clientHeight;
  pane.scrollTo({ top, behavior: "instant" });
  await nextFrames();
  return pane.scrollTop !== before;
}

/** An option that is ticked, and is none of these. */
export function surplusOption(names: string[]): number | null {
  const surplus = offered().find(({ element, name }) => isTicked(element) && !names.includes(name));
  return surplus ? idOf(surplus.element) : null;
}

/** Whether the control now shows the option as its choice. */
export function showsChoice(option: number, label: string): boolean {
  const open = elementOf(option);
  if (open?.matches("[aria-checked=true], [aria-selected=true], :checked")) return true;
  if (!list) return false;
  const { box, near } = list;
  const around = open && holds(near, open) && open.checkVisibility() ? "" : (near as HTMLElement).innerText;
  return [fieldValue(box), nameOf(box), around]
    .map(plain)
    .some((text) => text.includes(plain(label)) || (text.length > 1 && plain(label).includes(text)));
}
