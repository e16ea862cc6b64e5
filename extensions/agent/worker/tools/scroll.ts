// browser_scroll.

import type { Scroll } from "../../../shared/wire";
import { acting } from "../acting/approach";
import type { Call } from "../call";
import { outlineOf } from "../looking/frames";
import { renderLine } from "../looking/render";
import { resolveTarget } from "../looking/target";
import { jsonLength } from "../looking/wording";
import { permit } from "../permission";

const ROOM = 5000;

export function scroll(call: Call, args: Scroll): Promise<void> {
  return acting(call, async (action, top) => {
    const { view } = action;
    const target =
      args.elementRef !== undefined || args.locator ? await resolveTarget(view, args) : undefined;
    const frame = target?.frame ?? top;
    await permit(call, { url: frame.url, what: `scroll ${args.direction}` });
    const inView = async () => (await outlineOf(view, await view.top())).filter(({ line }) => line.near);
    const key = ({ frame, line }: Awaited<ReturnType<typeof inView>>[0]) =>
      `${frame.frameId} ${line.id} ${line.name}`;
    const before = new Set((await inView()).map(key));
    action.watches(frame);
    await view.ask(frame, "watch");
    let moved = false;
    const input = async () => {
      moved = await view.ask(frame, "scroll", target?.element ?? null, args.direction, args.amount ?? null);
    };
    const { left } = await action.send(input, { judged: true });
    if (left) return action.conclude(undefined);
    call.verification = "passed";
    call.data.position = await view.ask(frame, "scrollPosition");
    // What came into view says more than what came into the document.
    const came = (await inView()).filter((placed) => !before.has(key(placed)));
    const lines: string[] = [];
    for (
      let room = ROOM;
      lines.length < came.length && room > 0;
      room -= jsonLength(lines.at(-1) ?? "") + 2
    ) {
      const { frame: home, line } = came[lines.length] as (typeof came)[0];
      lines.push(`+ ${renderLine(view, home, line)}`);
    }
    if (lines.length < came.length)
      lines.push(`… ${came.length - lines.length} more: use browser_observe_page`);
    await view.top();
    call.data.changes = lines.join("\n") || (moved ? "scrolled" : "");
  });
}
