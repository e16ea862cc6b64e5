// How the Agent extension tells the Memory extension which tabs are agents'.

/** In epoch milliseconds. Without `until`, the tab is an agent's now. */
export interface Hold {
  since: number;
  until?: number;
}

/** By tab id. A hold that has ended stays for a while, since news of a page can come late. */
export type Holds = Record<number, Hold>;

/** Memory asks for `holds`. Agent then tells it of each change, for as long as Memory answers true. */
export type AboutHolds = { type: "holds" } | { type: "holds_changed"; holds: Holds };

export function wasHeld(hold: Hold | undefined, at: number): boolean {
  return hold !== undefined && at >= hold.since && at <= (hold.until ?? Number.POSITIVE_INFINITY);
}
