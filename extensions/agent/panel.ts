// What passes between the service worker and the extension's own pages: the popup (popup.html), the
// side panel (panel.html) and the small window that opens for a question (ask.html).
//
// A page opens `chrome.runtime.connect({ name: PANEL_PORT })` and gets a whole PanelState at once and
// on every change. It acts by `chrome.runtime.sendMessage(request)`, which answers a PanelReply.

import type {
  AgentSettings,
  Approval,
  AskUser,
  Decision,
  ErrorCode,
  Reviewed,
  Risk,
  Settle,
} from "../shared/wire";

export const PANEL_PORT = "panel";
/** A side panel holds a port whose name is this and its `Seat` as JSON, for as long as it is open. */
export const SEAT_PORT = "seat ";

export interface Seat {
  panelId: string;
  windowId: number;
  /** Where the panel is a tab: the tab that the person came from. */
  from?: number;
}

export type Link =
  /** `problem` says why an earlier pairing ended, and what to do. */
  | { status: "unpaired"; problem?: string }
  | { status: "offline"; hubUrl: string; problem?: string }
  | { status: "online"; hubUrl: string; collection: string; browserId: string };

export interface TaskView {
  id: string;
  title: string;
  keyName: string;
  tabs: TabSummary[];
}

export interface TabSummary {
  id: number;
  title: string;
  site: string;
  handedOver: boolean;
}

interface Asking {
  id: string;
  taskTitle: string;
  keyName: string;
  /** Epoch milliseconds. */
  askedAt: number;
}

export type Prompt =
  /** `task` and `always` are offered unless the kind is "action" and the risk is high. */
  | (Asking & { type: "approval"; approval: Approval })
  /** browser_request_tab: the person picks one of their tabs, or declines. `reason` is an agent's text. */
  | (Asking & { type: "tab"; reason: string })
  /** browser_ask_user: the person does something in the tab. `what` is an agent's text. */
  | (Asking & { type: "help"; need: AskUser["need"]; what: string; tabId: number; site: string });

export interface ActionEntry {
  id: string;
  /** Epoch milliseconds. */
  time: number;
  taskTitle: string;
  tool: string;
  site?: string;
  risk: Risk;
  outcome: "running" | "asking" | "ok" | ErrorCode;
  /** The control's name, such as `Add to cart`. Page text: shown while the worker lives, never stored. */
  target?: string;
  /** Set when `sensitiveSites` blocked the action: the host that one click adds to `sensitiveAllowed`. */
  sensitiveHost?: string;
}

export interface PanelState {
  link: Link;
  stopped: boolean;
  /** False until the page has called `chrome.permissions.request({ origins: ["<all_urls>"] })`. */
  siteAccess: boolean;
  /** Absent until the hub has been reached. */
  settings?: AgentSettings;
  /** Lock to this browser is on, here. */
  locked: boolean;
  groupTabs: boolean;
  assistant: { signedIn: boolean; lends: boolean; collection?: string };
  tasks: TaskView[];
  /** Handed over unasked, and not yet taken by a task. */
  offeredTabs: TabSummary[];
  prompts: Prompt[];
  /** Actions that may or may not have happened. */
  unsettled: Reviewed[];
  /** Newest first: the latest 100 of the last 7 days. */
  actions: ActionEntry[];
}

export type PanelRequest =
  | { type: "pair"; hubUrl: string; code: string; name: string }
  | { type: "unpair"; forget?: boolean }
  | { type: "stop" }
  | { type: "resume" }
  | { type: "answer_approval"; id: string; decision: Decision }
  /** No `tabId` declines. */
  | { type: "answer_tab"; id: string; tabId?: number }
  | { type: "answer_help"; id: string; done: boolean }
  | { type: "settle"; actionId: string; resolution: Settle["resolution"] }
  | { type: "hand_over"; tabId: number }
  | { type: "take_back"; tabId: number }
  /** Brings an agent's tab to the front. */
  | { type: "show_tab"; tabId: number }
  | { type: "change_settings"; patch: { [K in keyof AgentSettings]?: AgentSettings[K] | null } }
  | { type: "lock"; locked: boolean }
  | { type: "group_tabs"; on: boolean }
  /** By OAuth, unless a key is given. */
  | { type: "sign_in"; key?: string }
  | { type: "sign_out" }
  /** `refused` is a token that the hub has just turned down. */
  | { type: "token"; refused?: string }
  | { type: "lends"; on: boolean }
  | { type: "lend"; panelId: string };

/** `error` is a sentence for the person. */
export interface PanelReply {
  error?: string;
  token?: string;
  sessionId?: string;
}
