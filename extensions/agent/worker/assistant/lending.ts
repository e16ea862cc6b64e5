// Opens and closes a side panel's session at the hub. Closing ends its calls here first, hub or no hub.

import { PairingError } from "../../../shared/pairing/claim";
import type { PanelOpened } from "../../../shared/wire";
import { SEAT_PORT, type Seat } from "../../panel";
import { cancelCalls } from "../calls";
import { link, report } from "../link";
import { changed, Signal } from "../signal";
import { withdrawRequests } from "../tools/person";
import { giveBack, tasksOf } from "./borrowing";
import { mayLend, seats } from "./seats";
import { accessToken } from "./sign-in";

const PATIENCE_MS = 5000;

const lent = new Set<string>();
const replies = new Map<string, PanelOpened>();
const heard = new Signal();

function takeBack(panelId: string): void {
  if (!lent.delete(panelId)) return;
  cancelCalls("The side panel was closed.", (call) => call.command.panelId === panelId);
  report({ type: "close_panel", panelId });
  for (const taskId of tasksOf(panelId)) giveBack(taskId);
  withdrawRequests((request) => request.panelId === panelId);
}

changed.listen(() => {
  if (!mayLend()) for (const panelId of [...lent]) takeBack(panelId);
});

export function takeSeat(port: chrome.runtime.Port): void {
  const seat: Seat = JSON.parse(port.name.slice(SEAT_PORT.length));
  seats.set(seat.panelId, seat);
  heard.fire();
  port.onDisconnect.addListener(() => {
    seats.delete(seat.panelId);
    replies.delete(seat.panelId);
    takeBack(seat.panelId);
  });
}

export function takeSession(reply: PanelOpened): void {
  if (seats.has(reply.panelId)) replies.set(reply.panelId, reply);
  heard.fire();
}

/** Resolves with the session's id, or undefined where the person keeps the browser to themselves. */
export async function lend(panelId: string): Promise<string | undefined> {
  if (!mayLend()) return undefined;
  const token = await accessToken();
  if (!(await heard.until(() => seats.has(panelId), PATIENCE_MS)) || link.generation === undefined)
    throw new PairingError("This browser is not connected to the hub.");
  lent.add(panelId);
  replies.delete(panelId);
  report({ type: "open_panel", panelId, token, label: "Side panel" });
  await heard.until(() => replies.has(panelId), PATIENCE_MS);
  const { sessionId, error = "The hub did not answer." } = replies.get(panelId) ?? {};
  if (!sessionId) throw new PairingError(error);
  return sessionId;
}
