// What one call sees of one tab. Ownership, Stop and the site rules are checked behind this
// interface, so code that only looks cannot forget them.

import type { PageMethods } from "../page/methods";
import type { RefTable } from "./looking/refs";

export interface Frame {
  frameId: number;
  documentId: string;
  url: string;
  /** The frame that holds this one, and the id of the iframe element there. */
  parent?: { frame: Frame; element: number };
}

/** A frame that the site rules close to agents. `closed` names the setting. */
export interface ClosedFrame {
  closed: string;
  site: string;
}

export type Params<M extends keyof PageMethods> = Parameters<PageMethods[M]>;
export type Reply<M extends keyof PageMethods> = Awaited<ReturnType<PageMethods[M]>>;

/** Every method throws a Refusal once the call is cancelled or out of time. */
export interface View {
  readonly tabId: number;
  /** Lasts as long as the tab. */
  readonly refs: RefTable;
  /** The main frame's present document. Throws a Refusal where agents may not look. */
  top(): Promise<Frame>;
  /** What an iframe element holds, or null when that cannot be reached or has not loaded. */
  frameIn(parent: Frame, element: number): Promise<Frame | ClosedFrame | null>;
  /** Runs a page method; arguments and reply travel as JSON. Throws DocumentGone. */
  ask<M extends keyof PageMethods>(frame: Frame, method: M, ...params: Params<M>): Promise<Reply<M>>;
  /** Tells a frame's engine which elements have a click listener, which no content script can see. */
  findListeners(frame: Frame): void;
  /** Whether the document, or a request that may still fill it, is under way. */
  loading(): boolean;
  /** Milliseconds until the call's deadline. */
  remaining(): number;
  sleep(ms: number): Promise<void>;
}
