// browser_screenshot. Secrets, and frames that are closed to agents, are painted over before the picture leaves.

import { fromBase64, toBase64 } from "../../../shared/base64";
import type { Data, Screenshot } from "../../../shared/wire";
import type { Box } from "../../page/acting/frames";
import { inspect, onScreen } from "../acting/approach";
import { isOpen } from "../looking/frames";
import { labelledElements } from "../looking/render";
import { resolveTarget } from "../looking/target";
import { DocumentGone, Refusal } from "../refusal";
import type { TabView } from "../tab/tab-view";
import type { Frame } from "../view";
import { takeControls } from "./on-tab";

const MOST_SCREENS = 6;
const WIDEST = 1600;
const DEEPEST = 6;

type Place = (box: Box) => Box;
interface Survey {
  secrets: Box[];
  places: Map<string, Place>;
}

async function survey(view: TabView, frame: Frame, place: Place, found: Survey, depth = 0): Promise<Survey> {
  found.places.set(frame.documentId, place);
  const [secrets, frames] = await Promise.all([
    view.ask(frame, "secretBoxes"),
    view.ask(frame, "framesOnScreen"),
  ]);
  found.secrets.push(...secrets.map(place));
  for (const outer of frames) {
    const { x, y, scale } = outer;
    const within: Place = (box) =>
      place({
        x: x + box.x * scale,
        y: y + box.y * scale,
        width: box.width * scale,
        height: box.height * scale,
      });
    try {
      const inner = depth < DEEPEST ? await view.frameIn(frame, outer.element) : null;
      if (isOpen(inner)) await survey(view, inner, within, found, depth + 1);
      else found.secrets.push(place(outer));
    } catch (error) {
      if (!(error instanceof DocumentGone)) throw error;
      found.secrets.push(place(outer));
    }
  }
  return found;
}

/** One screen. A page that moves its secrets meanwhile is tried again, never shown half painted. */
async function capture(view: TabView, top: Frame): Promise<Survey & { picture: ImageBitmap }> {
  const look = () => survey(view, top, (box) => box, { secrets: [], places: new Map() });
  for (let tries = 0, before = await look(); tries < 4; tries++) {
    const { data } = await view.wait(
      view.tab.session.send("Page.captureScreenshot", { optimizeForSpeed: true }),
    );
    const after = await look();
    if (JSON.stringify(before.secrets) === JSON.stringify(after.secrets)) {
      return { ...after, picture: await createImageBitmap(new Blob([fromBase64(data)])) };
    }
    before = after;
  }
  throw new Refusal("TIMEOUT", "The page kept moving what must be painted over. Try again.", undefined, true);
}

async function drawLabels(
  view: TabView,
  pen: OffscreenCanvasRenderingContext2D,
  { places }: Survey,
  down: number,
) {
  pen.font = "bold 12px sans-serif";
  for (const [documentId, labelled] of Map.groupBy(
    await labelledElements(view),
    ({ frame }) => frame.documentId,
  )) {
    const [place, frame] = [places.get(documentId), labelled[0]?.frame];
    if (!place || !frame) continue;
    const boxes = await view.ask(
      frame,
      "boxesOf",
      labelled.map(({ element }) => element),
    );
    for (const [index, box] of boxes.entries()) {
      if (!box) continue;
      const { x, y, width, height } = place(box);
      const [text, top] = [String(labelled[index]?.ref), Math.max(0, y - 14) + down];
      pen.strokeStyle = pen.fillStyle = "#c2185b";
      pen.strokeRect(x, y + down, width, height);
      pen.fillRect(x, top, pen.measureText(text).width + 6, 14);
      pen.fillStyle = "#fff";
      pen.fillText(text, x + 3, top + 11);
    }
  }
}

export async function screenshot(view: TabView, args: Screenshot): Promise<Data> {
  await takeControls(view);
  const target = args.elementRef !== undefined || args.locator ? await resolveTarget(view, args) : undefined;
  if (target)
    await onScreen(view, target.frame, await inspect(view, target, { manner: "hover", gestures: [] }));
  const top = await view.top();
  const { width, height, y: scrolled, pageHeight } = await view.ask(top, "viewport");
  const whole = args.fullPage && !target;
  const tall = whole ? Math.max(height, Math.min(pageHeight, height * MOST_SCREENS)) : height;
  const canvas = new OffscreenCanvas(width, tall);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  let crop: Box = { x: 0, y: 0, width, height: tall };
  // Screen by screen: a capture beyond the viewport lays the page out anew, away from the painted boxes.
  for (let wanted = 0; wanted < tall; wanted += height) {
    const down = whole ? await view.ask(top, "scrollPageTo", wanted) : 0;
    const shot = await capture(view, top);
    pen.drawImage(shot.picture, 0, down, width, height);
    pen.fillStyle = "#000";
    for (const box of shot.secrets) pen.fillRect(box.x - 2, box.y + down - 2, box.width + 4, box.height + 4);
    if (args.labels) await drawLabels(view, pen, shot, down);
    const [box] = target ? await view.ask(target.frame, "boxesOf", [target.element]) : [];
    if (target && box) crop = shot.places.get(target.frame.documentId)?.(box) ?? crop;
  }
  if (whole) await view.ask(top, "scrollPageTo", scrolled);

  const [x, y] = [Math.max(0, crop.x), Math.max(0, crop.y)];
  const [w, h] = [
    Math.max(1, Math.min(crop.x + crop.width, width) - x),
    Math.max(1, Math.min(crop.y + crop.height, tall) - y),
  ];
  const scale = Math.min(1, WIDEST / w);
  const result = new OffscreenCanvas(Math.round(w * scale), Math.round(h * scale));
  result.getContext("2d")?.drawImage(canvas, x, y, w, h, 0, 0, result.width, result.height);
  const mimeType = result.width * result.height > 1_500_000 ? "image/jpeg" : "image/png";
  view.call.image = {
    mimeType,
    data: await toBase64(await result.convertToBlob({ type: mimeType, quality: 0.8 })),
  };
  const note =
    whole && tall < pageHeight ? `The first ${tall} of ${pageHeight} px. Scroll for the rest.` : undefined;
  return { width: result.width, height: result.height, note };
}
