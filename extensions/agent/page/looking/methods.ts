import { saysLoading } from "../../../shared/says-loading";
import { redactAddress } from "./address";
import { linesOf } from "./box";
import { describe, inspect, nearMisses, searchText } from "./describe";
import { readyStateOf } from "./dom";
import { elementOf, formerly, placeOf } from "./elements";
import { lasting } from "./lasting";
import type { Line } from "./line";
import { locate } from "./locate";
import { CONTROLS } from "./roles";
import { secretBoxes } from "./secret-boxes";
import { look, nextRedraw, nextStir, pageable } from "./sight";
import { linesIn } from "./snapshot";
import { optionLabel, optionsOf } from "./states";

/** The lines of one element, with every option of a select. Null when the id is stale. */
function outlineOf(id: number): Line[] | null {
  const element = elementOf(id);
  const box = element && look().boxes.get(element);
  if (!box) return element && [];
  const lines = linesIn(box, true);
  if (!(element instanceof HTMLSelectElement)) return lines;
  const options = optionsOf(element).map((option): Line => {
    const state = [option.selected && "selected", option.disabled && "disabled"].filter(Boolean).join(", ");
    return { id: placeOf(option), role: "option", name: optionLabel(option), state, depth: 1, plain: true };
  });
  return [...lines.map(({ options: _first, ...line }) => line), ...options];
}

function isComplete(): boolean {
  if (readyStateOf(document) !== "complete") return false;
  const { root, boxes } = look();
  // A control has a line of its own in an outline.
  return ![root, ...[...boxes.values()].filter((box) => CONTROLS.has(box.role))].some((box) =>
    saysLoading(linesOf(box)),
  );
}

export const looking = {
  outline: pageable(({ root }) => linesIn(root, true)),
  outlineOf,
  locate,
  lasting,
  describe,
  nearMisses,
  formerly,
  inspect,
  searchText,
  secretBoxes,
  nextStir,
  nextRedraw,
  isCurrent: (id: number) => elementOf(id) !== null,
  isComplete,
  address: () => {
    look(); // Learns what the secret fields hold, which an address may echo.
    return redactAddress(location.href);
  },
  markdown: async (mainOnly: boolean, continuing: boolean) => {
    const { readMain, readWhole } = await import("./reading");
    return (mainOnly ? readMain : readWhole)(continuing);
  },
  gatherMore: async (afresh: boolean, enough: number, insist: boolean) =>
    (await import("./reading")).gatherMore(afresh, enough, insist),
  gathered: async (unfinished: boolean) => (await import("./reading")).gathered(unfinished),
};
