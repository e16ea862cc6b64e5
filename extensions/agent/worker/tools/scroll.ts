// browser_scroll.

import type { Scroll } from "../../../shared/wire";
import { acting } from "../acting/approach";
import type { Call } from "../call";
import { isOpen, outlineOf } from "../looking/frames";
import { renderLine } from "../looking/render";
import { resolveTarget } from "../looking/target";
import { jsonLength } from "../looking/wording";
import { permit } from "../permission";
import type { TabView } from "../tab/tab-view";
import type { Frame } from "../view";

const ROOM = 5000;
const DEEPEST = 6;

type Placed = Awaited<ReturnType<typeof outlineOf>>[number];

/** Where to scroll: the target or the page, or the document in the frame that fills it. */
async function paneOf(
  view: TabView,
  top: Frame,
  args: Scroll,
): Promise<{ frame: Frame; element: number | null }> {
  const named = args.elementRef !== undefined || args.locator;
  let pane = named ? await resolveTarget(view, args) : { frame: top, element: null };
  for (let depth = 0; depth < DEEPEST; depth++) {
    const holder = await view.ask(pane.frame, "frameToScroll", pane.element, args.direction);
    const inner = holder === null ? null : await view.frameIn(pane.frame, holder);
    if (!isOpen(inner)) break;
    pane = { frame: inner, element: null };
  }
  return pane;
}

const inView = async (view: TabView) =>
  (await outlineOf(view, await view.top())).filter(({ line }) => line.near);
const key = ({ frame, line }: Placed) => `${frame.frameId} ${line.id} ${line.name}`;

function linesFor(view: TabView, came: Placed[]): string[] {
  const lines: string[] = [];
  let room = ROOM;
  for (const { frame, line } of came) {
    if (room <= 0) return [...lines, `… ${came.length - lines.length} more: use browser_observe_page`];
    lines.push(`+ ${renderLine(view, frame, line)}`);
    room -= jsonLength(lines.at(-1) ?? "") + 2;
  }
  return lines;
}

export function scroll(call: Call, args: Scroll): Promise<void> {
  return acting(call, async (action, top) => {
    const { view } = action;
    const { frame, element } = await paneOf(view, top, args);
    await permit(call, { url: frame.url, what: `scroll ${args.direction}` });
    const before = new Set((await inView(view)).map(key));
    action.inward.watches(frame);
    await view.ask(frame, "watch");
    let moved = false;
    const input = async () => {
      moved = await view.ask(frame, "scroll", element, args.direction, args.amount ?? null);
    };
    const { left } = await action.send(input, { judged: true });
    if (left) return action.conclude(undefined);
    call.verification = "passed";
    call.data.position = await view.ask(frame, "scrollPosition");
    // What came into view says more than what came into the document.
    const came = (await inView(view)).filter((placed) => !before.has(key(placed)));
    const lines = linesFor(view, came);
    await view.top();
    call.data.changes = lines.join("\n") || (moved ? "scrolled" : "");
  });
}
