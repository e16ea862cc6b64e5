// The element that a key would go to, in whatever frame that is.

import { isOpen, whyShut } from "../looking/frames";
import { refFor } from "../looking/render";
import type { Resolved } from "../looking/target";
import { Refusal } from "../refusal";
import type { Frame, View } from "../view";

export async function focusedIn(view: View, frame: Frame): Promise<Resolved> {
  const { element, isFrame } = await view.ask(frame, "focused");
  if (!isFrame) return { frame, element, ref: refFor(view, frame, element) };
  const inner = await view.frameIn(frame, element);
  if (isOpen(inner)) return focusedIn(view, inner);
  const message = `The focus is in a frame: ${whyShut(inner)}. Name a target outside it.`;
  if (!inner) throw new Refusal("UNSUPPORTED_CONTEXT", message);
  throw new Refusal("POLICY_BLOCKED", message, { setting: inner.closed });
}
