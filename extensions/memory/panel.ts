// What passes between the service worker and the extension's own pages: the popup (popup.html), the first
// run (welcome.html), the options (options.html) and the trace (trace.html).
//
// A page opens `chrome.runtime.connect({ name: PANEL_PORT })` and gets a whole PanelState at once and on
// every change. It acts by `chrome.runtime.sendMessage(request)`, which answers a PanelReply.

import type { CaptureSettings } from "../shared/memory-wire.generated";

export const PANEL_PORT = "panel";

export type { CaptureSettings };
export type Level = NonNullable<CaptureSettings["level"]>;
export type SiteRule = CaptureSettings["siteRules"][string];

/** As the body of `PATCH /v1/browsers/{id}/capture`. */
export type CapturePatch = Record<string, unknown>;

/** `problem` is a sentence that says what went wrong, and what to do. */
export type Link =
  | { status: "unpaired"; problem?: string }
  | {
      status: "offline" | "online";
      hubUrl: string;
      collection: string;
      browserId: string;
      name?: string;
      problem?: string;
    };

export interface PanelState {
  link: Link;
  /** Absent while the rules cannot be loaded, and then nothing is captured. */
  settings?: CaptureSettings;
  /** False once the person has withheld access to sites in the browser's own settings. */
  siteAccess: boolean;
  /** Events that wait for the hub. */
  queued: number;
}

/** How the page at an address is treated. */
export interface SiteStatus {
  host: string;
  site: string;
  /** The most exact host that has a rule. A rule for any other would change nothing here. */
  ruled?: string;
  /** The rule in force: the person's, or else the default for its class. */
  rule: SiteRule;
  /** What is recorded there now. */
  recorded: Level | null;
  /** Set when that is less than the level: a sentence for the person. */
  why?: string;
  /** No rule can have it recorded: a sign-in page, a password manager, the hub, an agent's tab. */
  fixed: boolean;
}

/** One thing that was kept back on this device. Never the value. */
export interface LogEntry {
  /** Epoch milliseconds. */
  time: number;
  /** Empty in a private window. */
  site: string;
  /** `page` for a whole page, else a removal's kind, such as `card number`. */
  kind: string;
  reason: string;
  count: number;
}

export type PanelRequest =
  | { type: "pair"; hubUrl: string; code: string; name: string; level?: Level }
  /** Empties the log and the queue too. Forgetting fails, and changes nothing, unless the hub confirms. */
  | { type: "disconnect"; forget: boolean }
  /** Takes effect on the device at once, also while the hub is away. */
  | { type: "change_settings"; patch: CapturePatch }
  /**
   * Any route that the extension's token reaches; the worker adds the token. This browser's own `capture`
   * route is served as `change_settings` is, and clearing its trace empties the log too.
   */
  | { type: "hub"; method: string; path: string; body?: unknown }
  /** With `tabId`, what that tab's page turned out to be counts too. */
  | { type: "site_status"; url: string; tabId?: number }
  | { type: "read_log" }
  | { type: "clear_log" }
  /** The page asks for the `history` permission first. Rules and redaction apply before anything is sent. */
  | { type: "import_history"; days: number };

interface Answers {
  hub: unknown;
  site_status: SiteStatus;
  /** Newest first. */
  read_log: LogEntry[];
  import_history: { visits: number; keptBack: number };
}

/** `error` is a sentence for the person. */
export interface PanelReply<T extends PanelRequest["type"] = PanelRequest["type"]> {
  error?: string;
  answer?: T extends keyof Answers ? Answers[T] : undefined;
}
