// A tab's frames, each reached through its parent so that the site rules hold for it.

import type { Line } from "../../page/looking/line";
import { DocumentGone } from "../refusal";
import type { ClosedFrame, Frame, View } from "../view";
import type { Pointer } from "./refs";

export const DEEPEST_FRAME = 6;
export const MOST_FRAMES = 40;
const MOST_RESTARTS = 8;

export interface Placed {
  frame: Frame;
  line: Line;
}

export function isOpen(frame: Frame | ClosedFrame | null): frame is Frame {
  return frame !== null && !("closed" in frame);
}

export function whyShut(frame: ClosedFrame | null): string {
  return frame
    ? `${frame.site} is closed to agents by the setting ${frame.closed}`
    : "not loaded, or out of reach";
}

export function pathTo(frame: Frame): number[] {
  return frame.parent ? [...pathTo(frame.parent.frame), frame.parent.element] : [];
}

/** Null when the document is gone, or is now closed to agents. */
export async function frameOf(view: View, { path, documentId }: Pointer): Promise<Frame | null> {
  let frame = await view.top();
  for (const element of path) {
    const inner = await view.frameIn(frame, element);
    if (!isOpen(inner)) return null;
    frame = inner;
  }
  return frame.documentId === documentId ? frame : null;
}

/** Reads an iframe's document. One that goes away meanwhile is read as not loaded. */
export async function inFrame<T>(
  view: View,
  parent: Frame,
  element: number,
  read: (frame: Frame) => Promise<T>,
): Promise<{ value: T } | { shut: string }> {
  if (pathTo(parent).length >= DEEPEST_FRAME) return { shut: "nested too deep" };
  try {
    const frame = await view.frameIn(parent, element);
    return isOpen(frame) ? { value: await read(frame) } : { shut: whyShut(frame) };
  } catch (error) {
    if (error instanceof DocumentGone) return { shut: whyShut(null) };
    throw error;
  }
}

/** Reads the main frame, again if it navigates meanwhile. */
export async function inTop<T>(view: View, read: (top: Frame) => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await read(await view.top());
    } catch (error) {
      if (!(error instanceof DocumentGone) || tries >= MOST_RESTARTS) throw error;
      await view.sleep(2 ** tries);
    }
  }
}

/** Puts each frame's lines under its iframe's. */
export async function compose(view: View, frame: Frame, lines: Line[]): Promise<Placed[]> {
  const iframes = lines.filter((line) => line.role === "iframe");
  const inner = new Map<Line, Placed[]>();
  await Promise.all(
    iframes.map(async (iframe, at) => {
      const read =
        at < MOST_FRAMES
          ? await inFrame(view, frame, iframe.id, (child) => outlineOf(view, child))
          : { shut: "open it as a region" };
      if ("shut" in read) iframe.state = read.shut;
      else inner.set(iframe, read.value);
    }),
  );
  return lines.flatMap((line) => {
    const within = inner.get(line) ?? [];
    for (const { line: nested } of within) {
      nested.depth = (nested.depth ?? 0) + (line.depth ?? 0) + 1;
      nested.near &&= line.near;
      nested.over ||= line.over;
    }
    return [{ frame, line }, ...within];
  });
}

export async function outlineOf(view: View, frame: Frame, continuing = false): Promise<Placed[]> {
  if (!continuing) view.findListeners(frame);
  return compose(view, frame, await view.ask(frame, "outline", continuing));
}
