// What passes between the content script and the service worker. A report is not yet redacted, and is
// trusted no more than the page that it comes from.

import type { Batch } from "../shared/memory-wire.generated";

export type MemoryEvent = Batch["events"][number];

type Without<Union, Keys extends string> = Union extends unknown ? Omit<Union, Keys> : never;

/** An event before the worker has said which page it is of. */
export type Happening = Without<MemoryEvent, "id" | "page" | "url" | "incognito">;
export type Unnumbered = Without<MemoryEvent, "id">;

/** A link's `site` is still its whole address. */
export type Observation = Exclude<Happening, { kind: "visit" | "leave" }>;
export type Untimed = Without<Observation, "at">;

/** What a page may contribute beside its site and the time spent there. */
export interface Scope {
  /** Its address and title, and what the person did there. */
  actions: boolean;
  excerpt: boolean;
  shopping: boolean;
  sends: boolean;
}

export interface Watch {
  type: "watch";
  page: string;
  route: string;
  /** Null stops the script. */
  scope: Scope | null;
  isResults: boolean;
  /** The person has ruled on this site, so it does not matter whether it says that it is a bank. */
  isRuled: boolean;
  /** It was reported before, so it is not read again. */
  isKnown: boolean;
}

/** `note` is what only the worker or a frame can see, so that it is debounced and bounded with the rest. */
export type ToPage = Watch | { type: "note"; observation: Untimed } | { type: "playing"; isPlaying: boolean };

export type PageClass = "sign-in" | "bank" | "health" | "government";

export interface Report {
  type: "report";
  page: string;
  /** Ends the page's record. Otherwise the report vouches for the page. */
  keptBack?: PageClass;
  title?: string;
  observations: Observation[];
  /** The names of fields that were typed in, which a form may put into the next address. */
  typedNames?: string[];
  /** As a page is left: what was typed, to be masked on the page that answers. It is never stored. */
  typed?: string[];
  /** The person pressed something just now, so what follows is no redirect. */
  acted?: boolean;
  /** The person went into a frame, which may hold a player. */
  enteredFrame?: boolean;
}

/** A frame has the worker pass this on to its page. */
export type FromPage = Report | { type: "relay"; message: Exclude<ToPage, Watch> };

const INCIDENTAL = /^(?:utm_.*|fbclid|gclid|msclkid|_ga|_gl|ref_?|t)$/;

/** What tells one page of a single-page app from another. An anchor or a tracking parameter does not. */
export function routeOf(url: string): string {
  const { origin, pathname, searchParams, hash } = new URL(url);
  const query = new URLSearchParams([...searchParams].filter(([name]) => !INCIDENTAL.test(name)));
  return `${origin}${pathname}?${query}${/^#!|^#.*\/|[#&]q=/.test(hash) ? hash : ""}`;
}
