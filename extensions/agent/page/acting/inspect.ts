// What an action on an element would be: whether it can be done, where, and at what risk.

import { exceeds } from "../../../shared/risks";
import { elementOf, idOf } from "../looking/elements";
import { isDisabled, nameOf, roleOf } from "../looking/semantics";
import { focusedElement } from "../looking/tree";
import { type Gesture, type Rating, rate } from "../signals/risk";
import { aimAt, type Point, reaches, stillness } from "./aim";
import { noteControl } from "./control";
import type { Cover } from "./covers";
import type { Fence } from "./diversions";
import { editableIn, fieldKind, isReadOnly, selectContents } from "./fields";
import { type Entry, planEntry } from "./filling";
import { arm, expect } from "./guard";
import { type Mark, marksOf } from "./marks";
import { isSlider } from "./sliders";

/** To grab is to press in order to drag. */
export type Manner = "press" | "grab" | "hover" | "type" | "key" | "set";

export interface Plan {
  element: number;
  manner: Manner;
  /** All that the action will do there, such as typing and then submitting. */
  gestures: Gesture[];
}

export type Obstacle =
  | {
      obstacle:
        | "stale"
        | "hidden"
        | "disabled"
        | "read-only"
        | "not a field"
        | "slider"
        | "not focusable"
        | "focus moved";
    }
  | { obstacle: "covered"; cover: Cover };

/** What the person is asked about. If any of it changes before the input, nothing runs. */
export interface Subject extends Omit<Rating, "control"> {
  role: string;
  name: string;
  url: string;
  /** Where a link or a form leads, unmasked, for the site rules. */
  address?: string;
  /** Every origin to which a field's form can be sent. */
  sendsTo?: string[];
  marks: Mark[];
}

export interface Inspection {
  subject: Subject;
  point: Point;
  scrolled: boolean;
  /** Whether text can be typed into the element. */
  types: boolean;
  /** How the text of a typing gesture must go in. Known only once the action is ready. */
  entry?: Entry;
}

function addressOf(control: Element): string | undefined {
  if (control instanceof HTMLAnchorElement || control instanceof HTMLAreaElement)
    return control.href || undefined;
  const { form, type } = control as HTMLInputElement;
  if (!form || (type !== "submit" && type !== "image")) return undefined;
  return URL.parse(control.getAttribute("formaction") ?? form.getAttribute("action") ?? "", document.baseURI)
    ?.href;
}

function targetsOf(element: Element): string[] | undefined {
  const form = (element as HTMLInputElement).form ?? element.closest("form");
  if (!(form instanceof HTMLFormElement)) return undefined;
  // Through the prototype, since a field's name hides the form's own property of that name.
  const action = Element.prototype.getAttribute.call(form, "action");
  const others = [
    ...(element.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>("[formaction]"),
  ]
    .filter((button) => button.form === form)
    .map((button) => button.getAttribute("formaction"));
  const origins = [action, ...others].flatMap((to) => (to && URL.parse(to, document.baseURI)?.origin) || []);
  return [...new Set(origins)];
}

function subjectOf(element: Element, hit: Element, gestures: Gesture[]): Subject {
  const ratings = [...new Set([element, hit])].flatMap((at) => gestures.map((gesture) => rate(at, gesture)));
  const none: Rating = { risk: "low", reason: "", control: element };
  const worst = ratings.reduce((a, b) => (exceeds(b.risk, a.risk) ? b : a), ratings[0] ?? none);
  const { control, ...rating } = worst;
  const named = gestures[0]?.kind === "click" && nameOf(control) ? control : element;
  return {
    ...rating,
    secret: ratings.find(({ secret }) => secret)?.secret,
    commits: ratings.find(({ commits }) => commits)?.commits,
    picksFile: ratings.find(({ picksFile }) => picksFile)?.picksFile,
    role: roleOf(named),
    name: nameOf(named),
    url: location.href,
    address: addressOf(control),
    sendsTo: targetsOf(element),
    marks: ratings.flatMap((rated, index) =>
      marksOf(element, gestures[index % gestures.length] as Gesture, rated),
    ),
  };
}

function elementFor({ element: id, manner }: Plan): Element | Obstacle {
  const named = elementOf(id);
  if (!named) return { obstacle: "stale" };
  const element = manner === "type" ? editableIn(named) : named;
  if (!element)
    return { obstacle: isDisabled(named) ? "disabled" : isSlider(named) ? "slider" : "not a field" };
  if (manner !== "hover" && isDisabled(element)) return { obstacle: "disabled" };
  return manner === "type" && isReadOnly(element) ? { obstacle: "read-only" } : element;
}

function examine(element: Element, plan: Plan): (Inspection & { hit: Element }) | Obstacle {
  const pointed = /press|grab|hover/.test(plan.manner);
  // A key goes where the focus is, and a file input is set, seen or not.
  const unaimed =
    (plan.manner === "key" && element === (focusedElement() ?? document.body)) ||
    element.matches("[type=file]");
  const aim = unaimed && !pointed ? { point: { x: 0, y: 0 }, hit: element, scrolled: false } : aimAt(element);
  if (!("point" in aim))
    return aim.cover ? { obstacle: "covered", cover: aim.cover } : { obstacle: "hidden" };
  const subject = subjectOf(element, pointed ? aim.hit : element, plan.gestures);
  // It is not rated as a click, but a page may act as the button goes down or up.
  if (plan.manner === "grab") subject.marks = subjectOf(element, aim.hit, [{ kind: "click" }]).marks;
  return { ...aim, subject, types: fieldKind(element) === "text" && !isReadOnly(element) };
}

/** May scroll, and does nothing else. */
export async function inspect(plan: Plan): Promise<Inspection | Obstacle> {
  const element = elementFor(plan);
  if (!(element instanceof Element)) return element;
  await stillness(element);
  const found = examine(element, plan);
  return "hit" in found ? withoutHit(found) : found;
}

const withoutHit = ({ hit: _hit, ...inspection }: Inspection & { hit: Element }): Inspection => inspection;

/** The last step before input: inspects again, takes the focus if needed, and starts to watch. */
export function ready(plan: Plan, watching: boolean, fence?: Fence): Inspection | Obstacle {
  const element = elementFor(plan);
  if (!(element instanceof Element)) return element;
  const found = examine(element, plan);
  if (!("hit" in found)) return found;
  const { manner } = plan;
  const hasFocus = (focused: Element | null) =>
    manner === "type" ? focused === element : focused === element || (!focused && element === document.body);
  const pressable = (hit: Element | null) =>
    elementOf(plan.element) === element &&
    reaches(element, hit) &&
    (hit === found.hit || !exceeds(subjectOf(element, hit, plan.gestures).risk, found.subject.risk));
  const expectation = {
    accepts: /press|grab/.test(manner) ? pressable : hasFocus,
    hovers: manner === "hover",
    drags: manner === "grab",
  };
  if (watching) expect(expectation);
  else arm(element, expectation, fence);
  const obstacle = manner === "type" || manner === "key" ? takeFocus(element) : undefined;
  if (obstacle) return obstacle;
  if (manner === "type") selectContents(element);
  noteControl(element);
  const [typing] = plan.gestures;
  const entry = manner === "type" && typing?.kind === "type" ? planEntry(element, typing.text) : undefined;
  return { ...withoutHit(found), entry };
}

function takeFocus(element: Element): Obstacle | undefined {
  const before = focusedElement();
  // An editable body is the active element even while its frame has no focus.
  if (before !== element || !document.hasFocus()) {
    if (element === document.body && !fieldKind(element)) (before as HTMLElement | null)?.blur();
    else (element as HTMLElement).focus({ preventScroll: true });
    if (element === document.body) window.focus();
  }
  const now = focusedElement() ?? document.body;
  if (now === element) return undefined;
  return { obstacle: now !== before && fieldKind(now) === "text" ? "focus moved" : "not focusable" };
}

/** The element that a key would go to. */
export function focused(): { element: number; isFrame: boolean } {
  const element = focusedElement() ?? document.body;
  return { element: idOf(element), isFrame: element.matches("iframe, frame") };
}
