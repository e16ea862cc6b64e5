// The option, swatch, radio or box that was chosen, with its group's label.

import { attribute } from "../../agent/page/looking/dom";
import { closest, takesText } from "../../agent/page/signals/tree";
import type { Choice } from "../../shared/memory-wire.generated";
import { isInContactSection, namesAddress } from "./contact-sections";
import { targetOf } from "./listening";
import { groupOf, labelOf, nameOf } from "./names";
import { isInPrivateForm, isPersonal, isPersonalGroup } from "./private-fields";
import { mayBeOrder } from "./shopping";
import type { Watching } from "./watching";

const SWATCH = '[class*="swatch" i], [data-color], [data-colour]';
const BOXES = '[role="checkbox"], [role="switch"], [role="menuitemcheckbox"]';
const RADIOS = '[role="radio"], [role="menuitemradio"]';
export const DRAWN_CHOICES = `${BOXES}, ${RADIOS}, [role="option"], ${SWATCH}`;

const isSwatch = (member: Element): boolean =>
  member.matches(SWATCH) || (member.parentElement?.matches(SWATCH) ?? false);

function note(page: Watching, member: Element, choice: Omit<Choice, "id" | "at" | "page" | "url" | "kind">) {
  if (!choice.option || isPersonalGroup(choice.group ?? "", member) || isInPrivateForm(member)) return;
  if (namesAddress(choice.group ?? "") || (mayBeOrder() && isInContactSection(member, choice.option))) return;
  page.note({ kind: "choice", ...choice, group: choice.group || undefined });
}

/** A control that a page draws itself. Call it before the page has handled the press. */
export function noteDrawnChoice(page: Watching, member: Element): void {
  // Suggestions under a field complete what was typed.
  const focused = document.activeElement;
  if (member.matches('[role="option"]') && focused && takesText(focused)) return;
  const owner =
    closest(member, '[role="listbox"]') && document.querySelector('[role="combobox"][aria-expanded="true"]');
  if (owner && isPersonal(owner)) return;
  const isBox = member.matches(BOXES);
  const control = isBox ? "box" : isSwatch(member) ? "swatch" : member.matches(RADIOS) ? "radio" : "option";
  const colour = ["data-color", "data-colour", "data-value"].map((name) => attribute(member, name));
  note(page, member, {
    control,
    option: nameOf(member) || colour.find(Boolean) || "",
    group: (owner && labelOf(owner)) || groupOf(member, DRAWN_CHOICES),
    checked: isBox ? attribute(member, "aria-checked") !== "true" : undefined,
  });
}

export function watchChoices(page: Watching): void {
  const onChange = (event: Event) => {
    const field = targetOf(event);
    if (field instanceof HTMLSelectElement && !isPersonal(field)) {
      const option = [...field.selectedOptions].map(({ label }) => label.trim()).join(", ");
      note(page, field, { control: "option", option, group: labelOf(field) });
    } else if (field instanceof HTMLInputElement && /^(?:radio|checkbox)$/.test(field.type)) {
      const isBox = field.type === "checkbox";
      note(page, field, {
        control: isBox ? "box" : isSwatch(field) ? "swatch" : "radio",
        option: labelOf(field),
        group: groupOf(field, `[type="${field.type}"]`),
        checked: isBox ? field.checked : undefined,
      });
    }
  };
  page.on("change", onChange);
  // Of the two, only this one leaves a shadow root.
  page.on("input", (event) => event.target !== targetOf(event) && onChange(event));
}
