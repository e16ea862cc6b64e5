// Finds a locator's elements in this document.

import type { Container, Locator } from "../../../shared/wire";
import { redactAddress } from "./address";
import { Box, closest } from "./box";
import { cardAround } from "./cards";
import { judgeCss } from "./css-guard";
import { attribute, rawTextOf, selectAll, tagOf } from "./dom";
import { elementOf, idOf, idOfBox } from "./elements";
import { fold } from "./fold";
import { redact } from "./masking";
import { bestMatches, type Found, folded, hasTestId } from "./matching";
import { attributeText } from "./names";
import { declaredRole } from "./roles";
import type { Scan } from "./scan";
import { look } from "./sight";
import { optionLabel, optionsOf } from "./states";
import { holds } from "./tree";

export interface Located {
  ids: number[];
  quality: number;
  /** The frames in scope, each with the number of matches that come before it. */
  frames: { id: number; after: number }[];
  /** Whether a control that nobody can see would match. */
  hidden: boolean;
}

/** Qualities below that of any visible match. */
const [HIDDEN_FILE_INPUT, OPTION] = [1, 2];

class Refused extends Error {}

const HIDDEN_CONTROLS = "a[href],button,input:not([type=hidden]),select,textarea,summary,[role]";

function select(scan: Scan, css: string): Set<Element> {
  const verdict = judgeCss(css);
  if ("refused" in verdict) throw new Refused(verdict.refused);
  const everywhere = (selector: string) => scan.roots.flatMap((root) => selectAll(root, selector));
  for (const name of verdict.tested) {
    const values = everywhere(`[${CSS.escape(name)}]`).map((element) => attribute(element, name) ?? "");
    if ([...new Set(values)].some((value) => redact(value) !== value || redactAddress(value) !== value)) {
      throw new Refused(
        `On this page \`${name}\` holds a secret, so locator.css may not test it. Use role and name.`,
      );
    }
  }
  try {
    return new Set(everywhere(css));
  } catch {
    throw new Refused("locator.css is not a valid CSS selector.");
  }
}

function match(scan: Scan, scopes: Box[], locator: Container): Found {
  return bestMatches(scopes, locator, locator.css ? select(scan, locator.css) : null);
}

/** Only a control's whole name is tried, so hidden text cannot be felt out a letter at a time. */
function hiddenMatches(scan: Scan, scopes: Box[], locator: Container): Element[] {
  const { role, name, label, placeholder, text, testId, css } = folded(locator);
  const wanted = [name, label, placeholder, text].flatMap((value) => value || []);
  const pool = scan.roots.flatMap((root) => selectAll(root, testId ? "*" : HIDDEN_CONTROLS));
  return (css ? [...select(scan, css)] : pool).filter((element) => {
    if (scan.boxes.has(element) || (testId && !hasTestId(element, testId))) return false;
    const own = declaredRole(element, tagOf(element), null);
    if (role && role !== own) return false;
    if (
      wanted.length &&
      !/^(?:button|link|textbox|searchbox|combobox|checkbox|radio|menuitem|tab|option)$/.test(own)
    ) {
      return false;
    }
    const names = () => {
      const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
      const worded = own === "textbox" ? labels : [element, ...labels];
      return [
        ...["aria-label", "placeholder", "title"].map((key) => attributeText(element, key)),
        ...worded.map((source) => redact((rawTextOf(source) ?? "").slice(0, 200))),
      ].map(fold);
    };
    if (!wanted.every((value) => names().includes(value))) return false;
    return scopes.some((scope) => !scope.parent || holds(scope.element, element));
  });
}

/** The options of a native select, which are drawn by the browser and so have no boxes. */
function optionMatches(scan: Scan, scopes: Box[], locator: Container): Element[] {
  const { role, name, text, css } = folded(locator);
  if (role ? role !== "option" : !css) return [];
  const selected = css ? select(scan, css) : null;
  const options = [...scan.boxes.values()]
    .filter(
      (box) =>
        box.tag === "select" &&
        closest(box, (at) => (!at.parent ? scopes.some((scope) => !scope.tag) : scopes.includes(at))),
    )
    .flatMap((box) => optionsOf(box.element as HTMLSelectElement))
    .filter((option) => selected?.has(option) ?? true);
  const wanted = name ?? text ?? "";
  const exact = options.filter((option) => fold(optionLabel(option)) === wanted);
  return exact.length ? exact : options.filter((option) => fold(optionLabel(option)).includes(wanted));
}

function containers(scan: Scan, within: Container): Box[] {
  const { boxes } = match(scan, [top(scan)], within);
  return within.nth === undefined ? boxes : boxes.slice(within.nth, within.nth + 1);
}

/** A scope that holds the root element too. */
function top({ root }: Scan): Box {
  const above = new Box(root.element, "", null, root.style, root.rect);
  above.children = [root];
  return above;
}

function comesBefore(a: Box, b: Box): boolean {
  const path = (box: Box): Box[] => (box.parent ? [...path(box.parent), box] : [box]);
  const [left, right] = [path(a), path(b)];
  const fork = left.findIndex((box, at) => box !== right[at]);
  const siblings = left[fork]?.parent?.children;
  return !siblings || siblings.indexOf(left[fork] as Box) < siblings.indexOf(right[fork] as Box);
}

function countBefore(boxes: Box[], frame: Box): number {
  let [low, high] = [0, boxes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (comesBefore(boxes[middle] as Box, frame)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function search(scan: Scan, locator: Locator, given: number[] | null): Located {
  const { within } = locator;
  let scopes = within ? containers(scan, within) : [top(scan)];
  if (given) scopes = given.flatMap((id) => scan.boxes.get(elementOf(id) as Element) ?? []);
  let found = match(scan, scopes, locator);
  // A container named by its text alone is the card that bears that text.
  if (
    !found.boxes.length &&
    within &&
    !within.css &&
    !within.testId &&
    (!within.role || within.role === "card")
  ) {
    scopes = scopes.map((scope) =>
      scope.holdsControl && within.role ? scope : (cardAround(scope) ?? scope),
    );
    found = match(scan, scopes, locator);
  }
  const inScope = new Set(scopes);
  const searchesAll = !given;
  const frames = scan.frames
    .filter((frame) => searchesAll || closest(frame, (at) => inScope.has(at)))
    .map((frame) => ({ id: idOfBox(frame), after: countBefore(found.boxes, frame) }));
  if (found.boxes.length)
    return { ids: found.boxes.map(idOfBox), quality: found.quality, frames, hidden: false };
  const options = optionMatches(scan, scopes, locator).map((option) => idOf(option, scan));
  if (options.length) return { ids: options, quality: OPTION, frames, hidden: false };
  const unseen = hiddenMatches(scan, scopes, locator);
  const files = unseen.filter((element) => element instanceof HTMLInputElement && element.type === "file");
  const ids = files.map((element) => idOf(element, scan));
  return { ids, quality: ids.length ? HIDDEN_FILE_INPUT : 0, frames, hidden: unseen.length > 0 };
}

/** `scopes` are the containers, where the worker has already found them. `nth` is left to the worker. */
export function locate(locator: Locator, scopes: number[] | null): Located | { refused: string } {
  try {
    return search(look(), locator, scopes);
  } catch (error) {
    if (error instanceof Refused) return { refused: error.message };
    throw error;
  }
}
