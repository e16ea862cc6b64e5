// The side panels that are open. A call that names one runs only while it is, and lends this browser.

import type { Seat } from "../../panel";
import type { Call } from "../call";
import { Refusal } from "../refusal";
import { lasting } from "../store";

export const seats = new Map<string, Seat>();

export const mayLend = (): boolean => lasting.lends && lasting.signIn !== undefined;

export function seatOf({ command }: Call): Seat {
  const seat = mayLend() && seats.get(command.panelId ?? "");
  if (seat) return seat;
  throw new Refusal("CANCELLED", "The side panel was closed, or no longer lends this browser.");
}
