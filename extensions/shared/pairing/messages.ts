// What passes between the console, in a web page, and an extension. A page can ask two things: whether
// the extension is paired with that page's own hub, and that the person be asked to pair it.

import EXTENSIONS from "./extensions.json";

export { EXTENSIONS };
export type Kind = keyof typeof EXTENSIONS;

export type FromConsole =
  | { type: "presence" }
  /** `name` is a suggestion for this browser's name. */
  | { type: "offer"; code: string; name: string };

export interface Presence {
  version: string;
  wire: number;
  /** `here` is the hub that served the asking page. Another hub's address is never told. */
  paired: "here" | "elsewhere" | "no";
  /** The person is being asked to confirm this page's offer. */
  asking: boolean;
  /** The rest only where it is paired here. */
  browserId?: string;
  siteAccess?: boolean;
  /** A sentence for the person: why it is not connected, or why an offer was not shown. */
  problem?: string;
}

/** Waits in session storage, which is in memory and closed to content scripts, until it is answered. */
export interface Offer {
  /** The origin of the page that made it, as the browser reports it. */
  hubUrl: string;
  code: string;
  name: string;
  /** The other hub that the extension is paired with now. */
  replaces?: string;
}

export const OFFER = "pairingOffer";
