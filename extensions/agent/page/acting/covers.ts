// Names what lies over an element, and the controls that may take it away.

import { redactText } from "../../../shared/privacy/redaction";
import { idOf } from "../looking/elements";
import { nameOf, roleOf } from "../looking/semantics";
import { holds, parentOf, shadowOf } from "../looking/tree";
import { isVisible } from "../looking/visibility";

export interface Cover {
  name: string;
  /** Its controls, the likeliest to close it first. */
  controls: { element: number; role: string; name: string }[];
  /** The iframe element that holds its controls, if it has none here. */
  frame?: number;
}

export const CONTROLS =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [onclick]";
const CLOSES =
  /close|dismiss|reject|decline|necessary|essential|no,? thanks|not now|later|got it|^(ok|[x×✕✖])$/i;

function controlsIn(root: Element): Element[] {
  const all = [root, ...root.querySelectorAll("*")].slice(0, 2000);
  const shadowed = all.flatMap((host) => [...(shadowOf(host)?.querySelectorAll(CONTROLS) ?? [])]);
  return [...root.querySelectorAll(CONTROLS), ...shadowed].slice(0, 50).filter(isVisible);
}

function waysOut(cover: Element): Cover["controls"] {
  const controls = controlsIn(cover).map((at) => ({ element: idOf(at), role: roleOf(at), name: nameOf(at) }));
  const rank = ({ role, name }: Cover["controls"][0]) => (CLOSES.test(name) ? 0 : role === "button" ? 1 : 2);
  return controls.sort((a, b) => rank(a) - rank(b)).slice(0, 3);
}

export function describeCover(blocker: Element, covered: Element): Cover {
  let cover = blocker;
  for (let at: Element | null = blocker; at && !holds(at, covered); at = parentOf(at)) {
    if (getComputedStyle(at).position !== "static") cover = at;
  }
  if (controlsIn(cover).length === 0) {
    // A backdrop: its dialog is elsewhere, most often beside it.
    const dialogs = document.querySelectorAll(
      "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]",
    );
    const beside = [cover.nextElementSibling, cover.previousElementSibling].filter(
      (near): near is Element => near !== null && getComputedStyle(near).position === "fixed",
    );
    cover =
      [...dialogs, ...beside].find((near) => !holds(near, covered) && controlsIn(near).length > 0) ?? cover;
  }
  const frame = cover.matches("iframe") ? cover : cover.querySelector("iframe");
  const heading = [...cover.querySelectorAll("h1, h2, h3, h4, p")].find(isVisible);
  const name = nameOf(cover) || (heading && nameOf(heading)) || cover.id || cover.getAttribute("class") || "";
  return {
    name: `${cover.getAttribute("role") ?? cover.localName} ${redactText(name).slice(0, 100)}`.trim(),
    controls: waysOut(cover),
    frame: frame ? idOf(frame) : undefined,
  };
}

/** The controls of a frame that is a cover. */
export const coverControls = (): Cover["controls"] => waysOut(document.body);
