// Tools and outcomes in plain words. The verbs have no tense: only the outcome says whether it happened.

import type { Tone } from "../ui/controls";
import type { IconName } from "../ui/icons";
import type { ErrorCode, Tool } from "../wire";

export type Outcome = "running" | "asking" | "ok" | ErrorCode;

type Phrase = [alone: string, beforeTarget?: string];

const TOOLS: Record<Tool, Phrase> & Record<string, Phrase> = {
  browser_observe_page: ["Look at the page"],
  browser_read_page: ["Read the page"],
  browser_find_element: ["Find something on the page", "Find"],
  browser_wait_for: ["Wait for the page", "Wait for"],
  browser_verify_result: ["Check the result", "Check"],
  browser_navigate: ["Go to a page"],
  browser_click: ["Click", "Click"],
  browser_hover: ["Point at something", "Point at"],
  browser_fill: ["Type in a field", "Type in"],
  browser_press_key: ["Press a key", "Press a key in"],
  browser_select_option: ["Choose an option", "Choose in"],
  browser_scroll: ["Scroll", "Scroll"],
  browser_request_tab: ["Ask for a tab"],
  browser_ask_user: ["Ask for your help"],
  browser_tabs: ["List, switch or close its tabs"],
  browser_screenshot: ["Take a screenshot", "Take a screenshot of"],
  browser_handle_dialog: ["Answer a dialog"],
  browser_drag: ["Drag something", "Drag"],
  browser_upload: ["Upload a file", "Upload a file to"],
  browser_import: ["Download a file", "Download"],
  browser_diagnostics: ["Read the page's errors"],
  browser_resolve_effect: ["Settle an earlier action"],
  browser_start_task: ["Start the task"],
  browser_end_task: ["End the task"],
  browser_batch: ["Take several steps"],
  browser_status: ["Check the browser"],
  memory_search: ["Search memory"],
  memory_get: ["Read a memory"],
  memory_timeline: ["Read the timeline"],
  domain_brief: ["Read what is known of the site"],
  domain_open: ["Read lessons"],
  domain_unstick: ["Look for a fix"],
  domain_remember: ["Note a lesson"],
  domain_report: ["Report on a lesson"],
  domain_forget: ["Delete a lesson"],
  domain_index: ["List known sites"],
  domain_interface: ["Read the site's API map"],
  domain_curate: ["Tidy lessons"],
  domain_fetch: ["Call the site's API"],
  procedure_draft: ["Draft a procedure"],
  procedure_save: ["Save a procedure"],
  procedure_run: ["Run a procedure"],
  procedure_list: ["List procedures"],
  procedure_delete: ["Delete a procedure"],
};

/** What the agent set out to do, and the control's name if the words lead up to one. */
export function describe({ tool, target }: { tool: string; target?: string }): [string, string?] {
  const [alone, beforeTarget] = TOOLS[tool] ?? [tool.replace(/^browser_/, "").replaceAll("_", " ")];
  return target && beforeTarget ? [beforeTarget, target] : [alone];
}

export const OUTCOMES: Record<Outcome, [text: string, tone: Tone, icon: IconName]> = {
  running: ["Running", "good", "dots"],
  asking: ["Waiting for you", "caution", "question"],
  ok: ["Done", "good", "check"],
  INVALID_ARGUMENT: ["The request was not valid", "plain", "cross"],
  ELEMENT_NOT_FOUND: ["Not found on the page", "plain", "cross"],
  ELEMENT_AMBIGUOUS: ["More than one match", "plain", "cross"],
  ELEMENT_NOT_INTERACTABLE: ["Hidden, disabled or covered", "plain", "cross"],
  UNSUPPORTED_CONTEXT: ["Page out of reach", "plain", "cross"],
  NAVIGATION_FAILED: ["The page did not load", "plain", "cross"],
  VERIFICATION_FAILED: ["Result not confirmed", "caution", "alert"],
  TIMEOUT: ["Timed out", "caution", "alert"],
  POLICY_BLOCKED: ["Blocked by your settings", "danger", "barred"],
  USER_CONFIRMATION_REQUIRED: ["Declined or not answered", "danger", "barred"],
  PERMISSION_DENIED: ["Not permitted", "danger", "barred"],
  STOPPED_BY_USER: ["Refused by Stop", "danger", "stop"],
  CANCELLED: ["Cancelled", "caution", "cross"],
  BROWSER_OFFLINE: ["The browser was offline", "plain", "cross"],
  BROWSER_DISCONNECTED: ["Cut off; it may have run", "caution", "alert"],
  RATE_LIMITED: ["Too many calls at once", "plain", "cross"],
  IN_PROGRESS: ["Already running", "plain", "dots"],
  OUTCOME_UNKNOWN: ["Held back: an earlier action is in doubt", "caution", "alert"],
  INTERNAL_ERROR: ["Fault in Pillion; it may have run", "danger", "alert"],
};

export function when(time: number, now: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date(now).toDateString()
    ? date.toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" })
    : date.toLocaleDateString(undefined, { day: "numeric", month: "short" });
}
