// A value that a page spreads over several small fields: a code's boxes, or a date's day, month and year.

import { parentOf } from "../looking/tree";

export interface Part {
  field: HTMLElement;
  text: string;
}

const SEGMENTS = "[role=spinbutton][contenteditable]:not([contenteditable=false])";
const WIDEST_BOX = 4;

export const segmentsIn = (group: Element): HTMLElement[] => [
  ...group.querySelectorAll<HTMLElement>(SEGMENTS),
];

function boxParts(first: HTMLInputElement, text: string): Part[] {
  const isBox = ({ maxLength }: HTMLInputElement) => maxLength >= 1 && maxLength <= WIDEST_BOX;
  let rest = text.replace(/[\s()-]/g, "");
  if (!isBox(first) || rest.length <= first.maxLength) return [];
  let group = parentOf(first);
  for (let step = 0; step < 3 && group?.querySelectorAll("input").length === 1; step++)
    group = parentOf(group);
  const inputs = [...(group?.querySelectorAll("input") ?? [])].filter((input) => input.checkVisibility());
  const parts: Part[] = [];
  for (const field of inputs.slice(inputs.indexOf(first))) {
    if (!isBox(field) || !rest) break;
    parts.push({ field, text: rest.slice(0, field.maxLength) });
    rest = rest.slice(field.maxLength);
  }
  // Only a value that fills the boxes exactly is surely meant for them.
  const full = parts.every(({ field, text }) => (field as HTMLInputElement).maxLength === text.length);
  return full && !rest ? parts : [];
}

function segmentParts(first: Element, text: string): Part[] {
  const segments = segmentsIn(first.closest("[role=group]") ?? first);
  const pieces = text.match(/\d+|[ap]m/gi) ?? [];
  if (segments[0] !== first || pieces.length !== segments.length) return [];
  // An ISO date goes to its segments in whatever order the page shows them.
  const isoPlace = (segment: Element) => {
    const most = Number(segment.getAttribute("aria-valuemax"));
    return most > 31 ? 0 : most === 12 ? 1 : 2;
  };
  const iso = /^\d{4}-\d\d-\d\d/.test(text);
  return segments.map((field, at) => ({ field, text: pieces[iso && at < 3 ? isoPlace(field) : at] ?? "" }));
}

/** Empty where the field takes the text by itself. */
export function partsOf(first: Element, text: string): Part[] {
  return first instanceof HTMLInputElement ? boxParts(first, text) : segmentParts(first, text);
}
