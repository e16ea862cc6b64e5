// Trusted input. The events of one gesture are sent together: that is far quicker than one after
// another, and no key or button is left held if the call ends midway.

import type { Click } from "../../../shared/wire";
import type { Point } from "../../page/acting/aim";
import type { Session } from "../tab/session";
import { type Chord, keyEvents, modifierBits } from "./keys";

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

export function moveTo(session: Session, point: Point): Promise<unknown> {
  return session.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...point });
}

export function press(
  session: Session,
  point: Point,
  how: Pick<Click, "button" | "clickCount" | "modifiers"> = {},
) {
  const { button = "left", clickCount: clicks = 1 } = how;
  const each = { ...point, button, modifiers: modifierBits(how.modifiers) };
  const sent = [moveTo(session, point)];
  for (let clickCount = 1; clickCount <= clicks; clickCount++) {
    sent.push(
      session.send("Input.dispatchMouseEvent", {
        type: "mousePressed",
        ...each,
        clickCount,
        buttons: BUTTON_BITS[button],
        force: 0.5,
      }),
      session.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...each, clickCount }),
    );
  }
  return Promise.all(sent);
}

export function strike(session: Session, chord: Chord): Promise<unknown> {
  return Promise.all(keyEvents(chord).map((event) => session.send("Input.dispatchKeyEvent", event)));
}

/** Types as a person does, for a field that heeds only keys. */
export function spell(session: Session, text: string): Promise<unknown> {
  return Promise.all([...text].map((key) => strike(session, { key, modifiers: [] })));
}

/** Starts a new paragraph with no Enter, which in a chat would send the message. */
export function breakLine(session: Session): Promise<unknown> {
  const key = "Unidentified";
  return Promise.all([
    session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, commands: ["insertParagraph"] }),
    session.send("Input.dispatchKeyEvent", { type: "keyUp", key }),
  ]);
}

/** Replaces the selection, as an on-screen keyboard does: text, between the two events of a nameless key. */
export function type(session: Session, text: string): Promise<unknown> {
  if (text === "") return strike(session, { key: "Backspace", modifiers: [] });
  return Promise.all([
    session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Unidentified" }),
    session.send("Input.insertText", { text }),
    session.send("Input.dispatchKeyEvent", { type: "keyUp", key: "Unidentified" }),
  ]);
}
