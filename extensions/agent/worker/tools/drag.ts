// browser_drag. The same pointer events serve a page's own dragging and HTML5's, which the browser takes over.

import type { Protocol } from "devtools-protocol";
import type { Drag } from "../../../shared/wire";
import type { Point } from "../../page/acting/aim";
import { doubt } from "../acting/action";
import { actingOn, approach, inspect, onScreen, quoted } from "../acting/approach";
import type { Call } from "../call";
import { resolveTarget } from "../looking/target";
import { ignore } from "../signal";
import type { DebuggerEvent } from "../tab/session";
import type { TabView } from "../tab/tab-view";
import type { Frame } from "../view";

/** Libraries tell a drag from a click by its first few pixels, and find the drop place frame by frame. */
const PATH = [0.1, 0.3, 0.6, 0.9, 1];
const NUDGE = 8;

export function drag(call: Call, args: Drag): Promise<void> {
  return actingOn(call, args, async (action, source) => {
    const { view } = action;
    const goal = await resolveTarget(view, { elementRef: args.toRef, locator: args.toLocator });
    const place = async () =>
      (await inspect(view, goal, { manner: "hover", gestures: [{ kind: "drop" }] })).subject;
    const subject = await place();
    const restHolds = async () => JSON.stringify(await place()) === JSON.stringify(subject);
    call.raise(subject.risk);
    const what = (dragged: typeof subject) => `drag ${quoted(dragged)} to ${quoted(subject)}`;
    const { point } = await approach(action, source, { manner: "grab", gestures: [], what, restHolds });
    if (!action.inward.watches(goal.frame)) await view.ask(goal.frame, "watch");
    // Aimed once the drag has begun: the rest of the page moves as the dragged element leaves its place.
    const destination = async () => {
      const inSight = await view.ask(goal.frame, "middleOf", goal.element, false);
      const at = inSight ?? (await view.ask(goal.frame, "middleOf", goal.element, true)) ?? point;
      return onScreen(view, goal.frame, { point: at, scrolled: !inSight });
    };
    const outcome = await action.send(() => carry(view, source.frame, point, destination), {
      patience: 500,
      strict: true,
    });
    await action.conclude(doubt({ result: outcome.result, left: outcome.left }));
  });
}

/** A sortable list gives way only once the pointer has crossed an item's middle. */
function justPast(middle: Point, from: Point): Point {
  const past = (axis: "x" | "y") => middle[axis] + 2 * Math.sign(Math.round(middle[axis] - from[axis]));
  return { x: past("x"), y: past("y") };
}

async function carry(
  view: TabView,
  frame: Frame,
  from: Point,
  destination: () => Promise<Point>,
): Promise<void> {
  const { call, tab } = view;
  const { session } = tab;
  let data: Protocol.Input.DragData | undefined;
  let entered = false;
  const hear = (event: DebuggerEvent) => {
    if (event.method === "Input.dragIntercepted") data = event.params.data;
  };
  const mouse = (type: "mouseMoved" | "mousePressed" | "mouseReleased", point: Point, buttons = 1) =>
    session.send("Input.dispatchMouseEvent", {
      type,
      ...point,
      button: "left",
      buttons,
      clickCount: type === "mouseMoved" ? 0 : 1,
    });
  const move = async (point: Point) => {
    if (data && !entered)
      await call.input(() =>
        session.send("Input.dispatchDragEvent", { type: "dragEnter", ...point, data: data as never }),
      );
    entered = data !== undefined;
    await call.input(() =>
      data
        ? session.send("Input.dispatchDragEvent", { type: "dragOver", ...point, data })
        : mouse("mouseMoved", point),
    );
    await view.ask(frame, "nextFrames");
  };
  tab.listeners.add(hear);
  let held = false;
  try {
    await session.send("Input.setInterceptDrags", { enabled: true });
    held = true;
    await call.input(() =>
      Promise.all([
        session.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...from }),
        mouse("mousePressed", from),
      ]),
    );
    await view.ask(frame, "quiet", 300);
    await move({ x: from.x + NUDGE, y: from.y + NUDGE });
    const to = justPast(await destination(), from);
    for (const part of PATH)
      await move({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
    await move(to);
    if (data)
      await call.input(() =>
        session.send("Input.dispatchDragEvent", { type: "drop", ...to, data: data as never }),
      );
    await call.input(() => mouse("mouseReleased", to, 0));
    held = false;
  } finally {
    tab.listeners.delete(hear);
    // A drag that is cut short is let go off the page, where it drops on nothing.
    if (held) void session.send("Input.cancelDragging").catch(ignore);
    if (held) void mouse("mouseReleased", { x: -1, y: -1 }, 0).catch(ignore);
    void session.send("Input.setInterceptDrags", { enabled: false }).catch(ignore);
  }
}
