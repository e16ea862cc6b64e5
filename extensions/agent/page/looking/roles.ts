// Roles from tags and attributes, after https://www.w3.org/TR/html-aam-1.0/.

import { type Box, closest } from "./box";
import { attribute } from "./dom";

const words = (list: string) => new Set(list.split(" "));

/** Those that hold a value and take their name from a label. */
export const FIELDS = words("textbox searchbox combobox listbox spinbutton slider");
export const TOGGLES = words("checkbox radio switch menuitemcheckbox menuitemradio");
export const CONTROLS = new Set([
  ...FIELDS,
  ...TOGGLES,
  ...words("button link menuitem option tab treeitem"),
]);
export const DIALOGS = words("dialog alertdialog");
export const LANDMARKS = words("banner complementary contentinfo form main navigation region search");
export const CELLS = words("cell gridcell columnheader rowheader");
const KNOWN = new Set([
  ...CONTROLS,
  ...DIALOGS,
  ...LANDMARKS,
  ...CELLS,
  ...words("alert application article figure grid group heading img list listitem log menu menubar meter"),
  ...words("paragraph progressbar radiogroup row rowgroup separator status table tablist tabpanel timer"),
  ...words("toolbar tooltip tree treegrid feed"),
]);

const BY_TAG = new Map(
  Object.entries({
    article: "article",
    aside: "complementary",
    button: "button",
    canvas: "canvas",
    dialog: "dialog",
    fieldset: "group",
    figure: "figure",
    form: "form",
    frame: "iframe",
    h1: "heading",
    h2: "heading",
    h3: "heading",
    h4: "heading",
    h5: "heading",
    h6: "heading",
    iframe: "iframe",
    img: "img",
    li: "listitem",
    main: "main",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    option: "option",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    search: "search",
    summary: "button",
    table: "table",
    td: "cell",
    textarea: "textbox",
    th: "columnheader",
    tr: "row",
    ul: "list",
    video: "video",
    audio: "audio",
  }),
);

const BY_INPUT_TYPE: Record<string, string> = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};

const SECTIONING = words("article aside main nav section");

export function isEditingHost(element: Element): boolean {
  const editable = attribute(element, "contenteditable");
  return editable === "" || editable === "true" || editable === "plaintext-only";
}

function nativeRole(element: Element, tag: string, parent: Box | null): string {
  switch (tag) {
    case "a":
    case "area":
      return (attribute(element, "href") ?? attribute(element, "xlink:href")) === null ? "" : "link";
    case "input":
      if (attribute(element, "list") !== null) return "combobox";
      return BY_INPUT_TYPE[(element as HTMLInputElement).type] ?? "textbox";
    case "select":
      return (element as HTMLSelectElement).multiple || (element as HTMLSelectElement).size > 1
        ? "listbox"
        : "combobox";
    case "header":
    case "footer":
      if (closest(parent, (box) => SECTIONING.has(box.tag))) return "";
      return tag === "header" ? "banner" : "contentinfo";
    case "section":
      return (attribute(element, "aria-label") ?? attribute(element, "aria-labelledby")) ? "region" : "";
    default:
      return isEditingHost(element) ? "textbox" : (BY_TAG.get(tag) ?? "");
  }
}

export function declaredRole(element: Element, tag: string, parent: Box | null): string {
  const native = nativeRole(element, tag, parent);
  const given = attribute(element, "role");
  if (!given || native === "iframe") return native;
  for (const role of given.toLowerCase().split(/\s+/, 4)) {
    if (role === "none" || role === "presentation") return CONTROLS.has(native) ? native : "";
    if (role === "image") return "img";
    // A link that is marked as a list item is still there to be followed.
    if (KNOWN.has(role)) return CONTROLS.has(native) && !CONTROLS.has(role) ? native : role;
  }
  return native;
}
