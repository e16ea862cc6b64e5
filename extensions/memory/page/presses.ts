// Links followed, jumps within the page, and which control was used.

import { BUTTONS, closest, FIELDS, lineage } from "../../agent/page/signals/tree";
import type { Click } from "../../shared/memory-wire.generated";
import { percentDecoded } from "../../shared/privacy/percent-decoding";
import { routeOf } from "../reports";
import { DRAWN_CHOICES, noteDrawnChoice } from "./choices";
import { isInContactSection } from "./contact-sections";
import { targetOf } from "./listening";
import { HEADINGS, nameOf, shownText } from "./names";
import { isInPrivateForm } from "./private-fields";
import { rankOf } from "./ranks";
import { mayBeOrder } from "./shopping";
import type { Watching } from "./watching";

const CONTROLS: [Click["control"], string][] = [
  ["tab", '[role="tab"]'],
  ["menu", '[role="menuitem"], [role="menu"] :is(a, button)'],
  ["button", `${BUTTONS}, summary`],
];
const CARD = 'article, [class*="card" i], [class*="tile" i]';
const PRESSABLE = [
  ...CONTROLS.map(([, selector]) => selector),
  DRAWN_CHOICES,
  FIELDS,
  "a[href], label",
].join();

/** What a script has made pressable: the outermost element with a hand cursor of its own. */
function scripted(target: Element): Element | undefined {
  const isHand = (element: Element) => getComputedStyle(element).cursor === "pointer";
  const around = lineage(target, 8);
  const end = around.findIndex((element) => !isHand(element));
  return (
    around[(end < 0 ? around.length : end) - 1] ?? around.find((element) => element.matches("[onclick]"))
  );
}

function headingAt({ hash }: HTMLAnchorElement): string {
  const id = percentDecoded(hash.slice(1).replaceAll("+", "%2B"));
  const place = document.getElementById(id) ?? document.getElementsByName(id)[0];
  const next = place?.nextElementSibling;
  const after = next?.matches(HEADINGS) ? next : undefined;
  return shownText(place?.closest(HEADINGS) ?? place?.querySelector(HEADINGS) ?? after);
}

/** False for a link that leads nowhere, and so is a button. */
function noteLink(page: Watching, link: HTMLAnchorElement): boolean {
  if (!/^https?:$/.test(link.protocol)) return link.protocol !== "javascript:";
  if (link.href.includes("#") && routeOf(link.href) === page.told.route) {
    const heading = link.hash && headingAt(link);
    if (heading) page.note({ kind: "jump", heading });
    return heading !== "";
  }
  const rank = page.told.isResults ? rankOf(link) : undefined;
  page.note({ kind: "link", text: nameOf(link), site: link.href, rank });
  return true;
}

function onPress(page: Watching, event: MouseEvent): void {
  const target = targetOf(event);
  // A page's own presses, such as a carousel's, are not the person's.
  if (!target || event.button > 1 || !event.isTrusted) return;
  const pressed = closest(target, PRESSABLE) ?? scripted(target);
  // What a field or its label does shows as a change.
  if (!pressed || (pressed.matches(`${FIELDS}, label`) && !pressed.matches(BUTTONS))) return;
  if (pressed.matches(DRAWN_CHOICES) || pressed.parentElement?.matches('[class*="swatch" i]'))
    noteDrawnChoice(page, pressed);
  else if (!isInPrivateForm(pressed)) noteControl(page, pressed, event.button === 0);
}

function noteControl(page: Watching, pressed: Element, isMainButton: boolean): void {
  const name = nameOf(pressed);
  // A button says what it does, and a card or a link may say where the parcel goes.
  if (!pressed.matches(BUTTONS) && mayBeOrder() && isInContactSection(pressed, name)) return;
  const known = CONTROLS.find(([, selector]) => pressed.matches(selector))?.[0];
  if (known !== "tab" && pressed instanceof HTMLAnchorElement && noteLink(page, pressed)) return;
  // A bare number on a button may be a code to copy, or a key of a PIN pad.
  if (!isMainButton || !/\p{L}/u.test(name)) return;
  page.note({ kind: "click", control: known ?? (pressed.matches(CARD) ? "card" : "other"), name });
}

export function watchPresses(page: Watching): void {
  for (const type of ["click", "auxclick"] as const) page.on(type, (event) => onPress(page, event));
}
