// browser_observe_page. A cursor holds all that is needed to go on, so it outlives the service worker.

import type { Data, ObservePage } from "../../../shared/wire";
import { fold } from "../../page/looking/fold";
import { Refusal } from "../refusal";
import type { Frame, View } from "../view";
import { firstLook, type Page, pageFrom, type Span } from "./folding";
import { compose, frameOf, inTop, outlineOf, type Placed } from "./frames";
import { refFor } from "./render";
import { staleRef } from "./target";
import { disarmed } from "./wording";

const CURSOR = /^(?:r(\d+)\.)?(\d+)\.(\d+)\.(\w{2})((?:\.\d+-\d+){0,3})$/;
const ALIASES = new Map(
  Object.entries({
    header: "banner",
    footer: "contentinfo",
    nav: "navigation",
    sidebar: "complementary",
    aside: "complementary",
  }),
);
const LEAVES = /^(?:text|row|link|button|textbox|img|checkbox|radio)$/;

function endOf(lines: Placed[], index: number): number {
  const depth = lines[index]?.line.depth ?? 0;
  let end = index + 1;
  while (end < lines.length && (lines[end]?.line.depth ?? 0) > depth) end++;
  return end;
}

function branch(lines: Placed[], index: number): Placed[] {
  const depth = lines[index]?.line.depth ?? 0;
  return lines
    .slice(index, endOf(lines, index))
    .map(({ frame, line }) => ({ frame, line: { ...line, depth: (line.depth ?? 0) - depth } }));
}

async function regionByRef(view: View, ref: number, lines: Placed[]): Promise<Placed[]> {
  const pointer = view.refs.pointerOf(ref);
  const frame = pointer && (await frameOf(view, pointer));
  if (!pointer || !frame) throw staleRef(ref);
  const index = lines.findIndex(
    (placed) =>
      placed.line.id === pointer.element &&
      !placed.line.plain &&
      placed.frame.documentId === frame.documentId,
  );
  if (index >= 0 && endOf(lines, index) > index + 1) return branch(lines, index);
  const own = await view.ask(frame, "outlineOf", pointer.element);
  if (!own) throw staleRef(ref);
  return compose(view, frame, own);
}

function refOfRegion(view: View, name: string, lines: Placed[]): number {
  const wanted = fold(name);
  const holders = lines.filter(
    ({ line }, at) => !line.plain && (!LEAVES.test(line.role) || endOf(lines, at) > at + 1),
  );
  const tests = [
    ({ line }: Placed) => fold(line.name) === wanted || fold(`${line.role} ${line.name}`) === wanted,
    ({ line }: Placed) => line.role === (ALIASES.get(wanted) ?? wanted),
    ({ line }: Placed) => fold(line.name).includes(wanted),
  ];
  const matches = tests.map((test) => holders.filter(test)).find((found) => found.length) ?? [];
  // A landmark and the heading that names it are one region.
  const first = matches[0] ? lines.indexOf(matches[0]) : -1;
  const rivals = matches.filter((placed) => lines.indexOf(placed) >= endOf(lines, first));
  if (matches[0] && !rivals.length) return refFor(view, matches[0].frame, matches[0].line.id);
  const regions = (matches.length ? matches : holders)
    .slice(0, 25)
    .map(({ frame, line }) =>
      `[${refFor(view, frame, line.id)}] ${line.role} ${disarmed(line.name).slice(0, 60).toWellFormed()}`.trim(),
    );
  throw matches.length
    ? new Refusal("ELEMENT_AMBIGUOUS", "Several regions have that name. Pass the ref of one as region.", {
        regions,
      })
    : new Refusal(
        "ELEMENT_NOT_FOUND",
        "No landmark or heading has that name. Pass the ref of one as region.",
        { regions },
      );
}

const stamp = (top: Frame) => top.documentId.replace(/\W/g, "").slice(-2).padStart(2, "0");

function resume(cursor: RegExpExecArray, lines: Placed[], refOf: (index: number) => number): Page {
  const [start, id] = [Number(cursor[2]), Number(cursor[3])];
  // Lines may have come or gone above since. The cursor's own line says how many.
  const shifts = lines.flatMap(({ line }, index) => (line.id === id ? [index - start] : []));
  const shift = shifts.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
  const shown = (cursor[5]?.match(/\d+-\d+/g) ?? []).map((span) => span.split("-").map(Number) as Span);
  return pageFrom(
    lines.map(({ line }) => line),
    start + shift,
    shift ? [] : shown,
    refOf,
  );
}

async function observe(view: View, top: Frame, args: ObservePage): Promise<Data> {
  const cursor = args.cursor ? CURSOR.exec(args.cursor) : null;
  if (args.cursor && cursor?.[4] !== stamp(top)) {
    throw new Refusal(
      "INVALID_ARGUMENT",
      "cursor is not a nextCursor of this page's outline. Look again without it.",
    );
  }
  let lines = await outlineOf(view, top, cursor !== null);
  const asked = (cursor ? cursor[1] : args.region)?.trim();
  const region = asked ? Number(/^\[?(\d+)\]?$/.exec(asked)?.[1] ?? refOfRegion(view, asked, lines)) : null;
  if (region !== null) lines = await regionByRef(view, region, lines);
  const refOf = (index: number) =>
    refFor(view, (lines[index] as Placed).frame, (lines[index] as Placed).line.id);
  const bare = lines.map(({ line }) => line);
  const page = cursor
    ? resume(cursor, lines, refOf)
    : region === null
      ? firstLook(bare, refOf)
      : pageFrom(bare, 0, [], refOf);
  const outline = page.text || "(nothing visible)";
  if (!page.next) return { outline };
  const { start, shown } = page.next;
  const parts = [start, bare[start]?.id, stamp(top), ...shown.map((span) => span.join("-"))];
  return { outline, nextCursor: [...(region === null ? [] : [`r${region}`]), ...parts].join(".") };
}

export function observePage(view: View, args: ObservePage): Promise<Data> {
  return inTop(view, (top) => observe(view, top, args));
}
