// browser_read_page.

import type { Data, ReadPage } from "../../../shared/wire";
import { FRAME_MARK } from "../../page/looking/line";
import { Refusal } from "../refusal";
import type { Frame, View } from "../view";
import { ROOM } from "./folding";
import { inFrame, inTop, MOST_FRAMES } from "./frames";
import { headingsIn, pageOf, passagesWith, sectionOf } from "./passages";

/** Asks for all that is visible, where the main content alone would be given. */
const WHOLE_PAGE = "*";
const CURSOR = /^(m?)(\d+)(?:([sf])\.([\s\S]*))?$/;
/** How long a feed at its end may take to start on more, and how long a request that is under way. */
const FEED_PATIENCE_MS = 700;
const REQUEST_PATIENCE_MS = 4000;
const DRAWING_PATIENCE_MS = 300;
const REDRAW_MS = 60;

async function withFrames(view: View, frame: Frame, markdown: string): Promise<string> {
  const parts = markdown.split(FRAME_MARK).map(async (part, at) => {
    if (at % 2 === 0) return part;
    if (at > MOST_FRAMES * 2) return "(frame: not read, as the page has too many)";
    const read = await inFrame(view, frame, Number(part), (child) => wholeOf(view, child));
    return "value" in read ? read.value : `(frame: ${read.shut})`;
  });
  return (await Promise.all(parts)).join("");
}

async function wholeOf(view: View, frame: Frame): Promise<string> {
  return withFrames(view, frame, (await view.ask(frame, "markdown", false, false)).markdown);
}

/** All that is visible, in all frames, unpaged. */
export function visibleMarkdown(view: View): Promise<string> {
  return inTop(view, (top) => wholeOf(view, top));
}

/** Scrolls until `enough` characters of items are gathered. Says whether there may be more. */
async function loadMore(view: View, top: Frame, afresh: boolean, enough: number): Promise<boolean> {
  const reserve = Math.min(1500, view.remaining() / 3);
  let [known, lastNews] = [-1, performance.now()];
  for (let first = afresh; view.remaining() > reserve; first = false) {
    const insist = !view.loading() && performance.now() - lastNews > DRAWING_PATIENCE_MS;
    const { length, moved } = await view.ask(top, "gatherMore", first, enough, insist);
    if (length >= enough) return true;
    if (moved || length > known) [known, lastNews] = [length, performance.now()];
    else if (performance.now() - lastNews > (view.loading() ? REQUEST_PATIENCE_MS : FEED_PATIENCE_MS))
      return false;
    await view.ask(top, "nextRedraw", REDRAW_MS);
  }
  return true;
}

function narrowed(markdown: string, { section, find }: ReadPage): string {
  let text: string | null = markdown;
  if (section && section !== WHOLE_PAGE) text = sectionOf(markdown, section);
  if (text === null) {
    const sections = headingsIn(markdown.split("\n"))
      .slice(0, 50)
      .map(({ title }) => title.slice(0, 80).toWellFormed());
    const message = `No heading has that name. Use one of details.sections, or "${WHOLE_PAGE}" for the whole page.`;
    throw new Refusal("ELEMENT_NOT_FOUND", message, { sections });
  }
  return find
    ? passagesWith(text, find)
        .join("\n\n")
        .replace(/\|\n\n\|/g, "|\n|")
    : text;
}

/** A cursor repeats the section or the words sought, so that it works alone. */
function resumed(args: ReadPage): ReadPage & { start: number } {
  if (!args.cursor) return { ...args, start: 0 };
  const [, more, start, kind, words] = CURSOR.exec(args.cursor) ?? [];
  if (!start)
    throw new Refusal(
      "INVALID_ARGUMENT",
      "cursor is not a nextCursor of browser_read_page. Read again without it.",
    );
  const carried = kind === "s" ? { section: words } : kind === "f" ? { find: words } : {};
  return { ...args, ...carried, loadMore: more === "m" || args.loadMore, start: Number(start) };
}

function cursorAt(start: number, { loadMore: more, section, find }: ReadPage): string {
  const carried = find ? `f.${find}` : section ? `s.${section}` : "";
  return `${more ? "m" : ""}${start}${carried.length < 100 ? carried : ""}`;
}

async function source(
  view: View,
  top: Frame,
  args: ReadPage & { start: number },
): Promise<{ markdown: string; article?: boolean; unfinished?: boolean }> {
  const section = args.section === WHOLE_PAGE ? undefined : args.section;
  if (args.loadMore) {
    const enough = args.find || section ? Number.MAX_SAFE_INTEGER : args.start + ROOM;
    const unfinished = await loadMore(view, top, !args.cursor, enough);
    return { markdown: await view.ask(top, "gathered", unfinished), unfinished };
  }
  const main = await view.ask(top, "markdown", !args.find && args.section !== WHOLE_PAGE, args.start > 0);
  if (!section || !main.article) return main;
  return sectionOf(main.markdown, section)
    ? { markdown: main.markdown }
    : view.ask(top, "markdown", false, true);
}

async function read(view: View, top: Frame, asked: ReadPage): Promise<Data> {
  const args = resumed(asked);
  const { markdown, article, unfinished } = await source(view, top, args);
  const whole = narrowed(await withFrames(view, top, markdown), args);
  const { text, next } = pageOf(whole, args.start, ROOM);
  const end = next ?? (unfinished ? whole.length : null);
  return {
    markdown: text.trimEnd() || (args.find ? "(no visible text matches)" : "(nothing visible)"),
    ...(end !== null && { nextCursor: cursorAt(end, args) }),
    ...(article && !args.start && { note: `Main content only; section "${WHOLE_PAGE}" reads all.` }),
  };
}

export function readPage(view: View, args: ReadPage): Promise<Data> {
  return inTop(view, (top) => read(view, top, args));
}
