// The hub's names for things, in the person's words.

import type { JourneyListing } from "../api.generated";
import type { Tone } from "../ui/controls";
import { counted, listed, spelledOut } from "./quantities";

export type Status = JourneyListing["status"];

export const STATUSES: Record<Status, { label: string; tone: Tone; meaning: string }> = {
  open: { label: "Open", tone: "good", meaning: "Still being built. A search finds it already." },
  held: {
    label: "Held",
    tone: "caution",
    meaning: "Deliveries are paused, so it is not in memory. It expires after 7 untouched days.",
  },
  delivered: { label: "Delivered", tone: "plain", meaning: "It is in memory." },
  forgotten: { label: "Forgotten", tone: "plain", meaning: "Deleted. Only its start time is left." },
};

const OUTCOMES: Record<string, string> = {
  ordered: "Ordered",
  sent_form: "Sent a form",
  sent_message: "Sent a message",
  read: "Read",
  left: "Left",
};

export function outcomeName(outcome: string): string {
  return OUTCOMES[outcome] ?? spelledOut(outcome);
}

export function removedWhere(side: string, field: string | null | undefined): string {
  const place = field === "url" ? "address" : field;
  return `Removed by the ${side}${place ? `, from the ${place}` : ""}`;
}

export function someSites(sites: string[], most = 3): string {
  if (sites.length <= most + 1) return sites.join(", ");
  return `${sites.slice(0, most).join(", ")} and ${sites.length - most} more`;
}

/** For a role that sees no titles, the sites stand in. */
export function titleOf({ title, status, sites = [] }: JourneyListing): string {
  if (status === "forgotten") return "Forgotten journey";
  return title || (sites.length > 0 ? `Journey on ${someSites(sites, 2)}` : "Journey");
}

interface Counters {
  redirects: number;
  reloads: number;
  shortStays: number;
  returns: number;
}

/** What was folded into a step; empty if nothing was. */
export function foldedIn({ redirects, reloads, shortStays, returns }: Counters): string {
  const counts = { redirect: redirects, reload: reloads, "short stay": shortStays, return: returns };
  return listed(Object.entries(counts).flatMap(([name, count]) => (count ? [counted(count, name)] : [])));
}
