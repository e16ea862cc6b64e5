// browser_upload: into a file input, through the picker that a button opens, or onto a drop zone.

import { toBase64 } from "../../../shared/base64";
import type { Upload } from "../../../shared/wire";
import type { GivenFile } from "../../page/acting/files";
import { type Action, doubt } from "../acting/action";
import { actingOn, approach, quoted, type Step, shownText } from "../acting/approach";
import { press } from "../acting/input";
import type { Call } from "../call";
import { fetchFile } from "../hub-files";
import { Refusal } from "../refusal";
import { PRESS } from "./pointer";

/** A page may open its picker this much later. */
const PICKER_MS = 1000;

const oneOnly = () => new Refusal("INVALID_ARGUMENT", "This field takes one file, and files has more.");

/** Runs in the page's world: the input behind a picker may be in no document, out of the engine's reach. */
function giveToPicker(this: HTMLInputElement, files: GivenFile[]): boolean {
  const transfer = new DataTransfer();
  for (const file of files) {
    const bytes = Uint8Array.from(atob(file.base64), (char) => char.charCodeAt(0));
    transfer.items.add(new File([bytes], file.name, { type: file.mimeType }));
  }
  this.files = transfer.files;
  const taken = this.files.length === files.length;
  for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true }));
  return taken;
}

async function answerPicker({ view, outward: { chooser } }: Action, files: GivenFile[]): Promise<boolean> {
  const { session } = view.tab;
  const { object } = await session.send(
    "DOM.resolveNode",
    { backendNodeId: chooser?.backendNodeId },
    chooser?.sessionId,
  );
  const request = {
    objectId: object.objectId,
    functionDeclaration: String(giveToPicker),
    arguments: [{ value: files }],
  };
  return (await session.send("Runtime.callFunctionOn", request, chooser?.sessionId)).result.value === true;
}

export function upload(call: Call, args: Upload): Promise<void> {
  return actingOn(call, args, async (action, target) => {
    const { view } = action;
    const { frame, element } = target;
    const fetched = args.files.map(async ({ fileId = "", name = "file", mimeType = "" }) => ({
      name,
      mimeType,
      base64: await toBase64(await fetchFile(call, fileId)),
    }));
    const files = await Promise.all(fetched);
    const names = files.map(({ name }) => shownText(name, false)).join(", ");
    const room = await view.ask(frame, "fileRoom", element);
    if (room !== null && files.length > room) throw oneOnly();
    const what: Step["what"] = (subject) => `upload ${names} through ${quoted(subject)}`;
    const { point } = await approach(action, target, {
      manner: room === null ? "press" : "set",
      gestures: PRESS.gestures,
      what,
    });

    let give = () => view.ask(frame, "setFiles", element, files);
    if (room === null) {
      const { left } = await action.send(() => press(view.tab.session, point), {
        judged: true,
        patience: PICKER_MS,
      });
      if (left) return action.conclude("The element was pressed, and it opened no file picker.");
      if (action.outward.chooser && !action.outward.chooser.multiple && files.length > 1) {
        call.verification = "failed";
        throw oneOnly();
      }
      give = action.outward.chooser
        ? () => answerPicker(action, files)
        : () => view.ask(frame, "dropFiles", element, files);
    }
    let taken = false;
    const input = async () => {
      const giving = give();
      action.outward.chooser = undefined;
      taken = await giving;
    };
    const outcome = await action.send(input, { judged: true, fresh: true });
    const failure = taken ? undefined : "The element opened no file picker and took no dropped file.";
    await action.conclude(failure ?? (outcome.invalid && doubt(outcome)), taken ? [`given ${names}`] : []);
  });
}
