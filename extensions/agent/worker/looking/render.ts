// Refs are given out here, as lines are shown, so that their numbers stay small.

import type { Line } from "../../page/looking/line";
import type { Frame, View } from "../view";
import { inTop, outlineOf, pathTo } from "./frames";
import { spell } from "./wording";

const UNLABELLED =
  /^(?:heading|img|iframe|main|banner|navigation|contentinfo|complementary|form|search|region)$/;

export function refFor(view: View, frame: Frame, element: number): number {
  return view.refs.refTo({ documentId: frame.documentId, path: pathTo(frame), element });
}

/** A line as the outline has it, without indent. */
export function renderLine(view: View, frame: Frame, line: Line): string {
  return spell(line, line.plain ? null : refFor(view, frame, line.id));
}

/** The elements on screen that can be acted on. */
export async function labelledElements(
  view: View,
): Promise<{ frame: Frame; element: number; ref: number }[]> {
  const lines = await inTop(view, (top) => outlineOf(view, top));
  return lines
    .filter(({ line }) => line.near && !line.plain && !UNLABELLED.test(line.role))
    .map(({ frame, line }) => ({ frame, element: line.id, ref: refFor(view, frame, line.id) }));
}
