// Generated from actors/wire.py by scripts/generate. Do not edit.

export interface Wire {
  fromHub:
    | Welcome
    | Refused
    | Pong
    | Command
    | Committed
    | Decided
    | Cancel
    | TaskStarted
    | TaskEnded
    | SettingsChanged
    | PanelOpened
    | AnswerEnded
    | Unsettled;
  fromExtension:
    | Hello
    | Ping
    | StateChanged
    | InUse
    | Question
    | Answered
    | Result
    | Observed
    | Journalled
    | Recalled
    | Settle
    | TabTakenBack
    | ChangeSettings
    | OpenPanel
    | ClosePanel
    | Unpair;
  claim: PairingClaim;
  pairing: Pairing;
  arguments: ToolArguments;
}
export interface Welcome {
  type: "welcome";
  browserId: string;
  generation: number;
  now: number;
  settings: AgentSettings;
  /**
   * The open tasks that may use this browser. The extension lets go of any other.
   */
  tasks: TaskLabel[];
  /**
   * Actions whose end the hub never heard. If there are any, the extension answers with `Recalled`.
   */
  doubts: string[];
  unsettled: Reviewed[];
}
export interface AgentSettings {
  /**
   * Whether agents may use the collection's browsers at all.
   */
  enabled: boolean;
  /**
   * Reading, scrolling, hovering, going to an address, following a plain link.
   */
  low: "allow" | "ask" | "block";
  /**
   * Ordinary buttons, typing, choosing, and any action in a tab that the person handed over.
   */
  medium: "allow" | "ask" | "block";
  /**
   * Paying, sending, deleting, signing in, typing a secret. `allow` also needs `?irreversible=1`.
   */
  high: "allow" | "ask" | "block";
  /**
   * Whether agents may look or act on sign-in pages and bank, health and government sites.
   */
  sensitiveSites: boolean;
  /**
   * Hosts exempt from `sensitiveSites`.
   */
  sensitiveAllowed: string[];
  /**
   * The browser that agents drive; `null` is the one last in use.
   */
  browserId?: string;
  /**
   * With `allowed`, a task's first use of a site outside `allowedSites` asks.
   */
  siteAccess: "any" | "allowed";
  /**
   * Hosts that need no question under `siteAccess: allowed`.
   */
  allowedSites: string[];
  /**
   * Hosts that agents may never open, read or act on.
   */
  blockedSites: string[];
  /**
   * Sites where the person answered `always`: up to medium risk runs there unasked.
   */
  alwaysAllowed: string[];
  /**
   * Whether agents may type passwords, card numbers and codes (as high risk).
   */
  typeSecrets: boolean;
  /**
   * Whether the person is asked before an agent carries what it has read to another site.
   */
  askBeforeDataOut: boolean;
  /**
   * Whether lessons, endpoints and procedures are learned from agents' tabs, and served to them.
   */
  learnSites: boolean;
  /**
   * Sites that the person has permitted the assistant. It asks before it uses any other.
   */
  assistantSites: string[];
  /**
   * The browser steps after which the assistant pauses.
   */
  assistantSteps: number;
  /**
   * The browser whose extension alone may approve or loosen a setting. Only an extension sets it.
   */
  lockedTo?: string;
}
export interface TaskLabel {
  id: string;
  title: string;
  keyName: string;
}
/**
 * An unsettled action, as the person is shown it.
 */
export interface Reviewed {
  actionId: string;
  /**
   * Epoch milliseconds.
   */
  time: number;
  taskTitle?: string;
  tool: string;
  site?: string;
  risk: "low" | "medium" | "high";
  state: "prepared" | "executing" | "executed" | "not_executed" | "effect_unknown" | "needs_review";
  evidence?: Evidence;
  /**
   * The agent's words.
   */
  note?: string;
}
/**
 * What an action set off, without values.
 */
export interface Evidence {
  requests: SentRequest[];
  socketMessage: boolean;
  navigations: number;
  newTabs: number;
  downloads: number;
}
export interface SentRequest {
  method: string;
  site: string;
  /**
   * Its shape: `*` stands for each part that may be a value.
   */
  path: string;
  status?: number;
}
/**
 * The last frame before the hub closes the socket.
 */
export interface Refused {
  type: "refused";
  reason: "unknown_token" | "unpaired" | "too_old" | "too_new" | "replaced" | "bad_frame";
  message: string;
}
export interface Pong {
  type: "pong";
  now: number;
}
export interface Command {
  type: "command";
  actionId: string;
  generation: number;
  task: TaskLabel;
  tool: string;
  arguments: {
    [k: string]: unknown;
  };
  /**
   * The hub's rating. The page can only raise it.
   */
  risk: "low" | "medium" | "high";
  policy: Policy;
  /**
   * The extension answers by then. It is suspended while a question is open.
   */
  deadline: number;
  batch?: BatchPlace;
  /**
   * No input is sent before `Committed`.
   */
  awaitsCommit: boolean;
  guards: Guard[];
  /**
   * An action that waits for the person's review. Meanwhile its task takes only low-risk steps.
   */
  inReview?: string;
  /**
   * The check is one of the task's success criteria, and has to be proof.
   */
  judgesGoal: boolean;
  /**
   * Its element may well not be there, and is hardly waited for.
   */
  optional: boolean;
  outflow?: Concern[];
  /**
   * The side panel whose session the call names. It runs only while that panel is open.
   */
  panelId?: string;
  subject?: Reviewed1;
}
/**
 * All that decides whether one call may run. The extension applies it to what it finds on the page.
 */
export interface Policy {
  settings: AgentSettings;
  irreversible: boolean;
  /**
   * The call is the assistant's, and `settings` are its stricter ones.
   */
  assistant?: boolean;
  sites?: string[];
  maxRisk?: "low" | "medium" | "high";
  /**
   * False when the caller's key puts questions to the person itself.
   */
  askInBrowser: boolean;
  /**
   * Origins at which the hub's pages are served too. They are closed, like the one that it paired with.
   */
  hubAliases?: string[];
}
/**
 * Lets one yes cover a batch's medium steps on a site.
 */
export interface BatchPlace {
  id: string;
  /**
   * The write steps still to come, for the question. Empty where the settings ask none.
   */
  later: LaterStep[];
}
export interface LaterStep {
  tool: string;
  arguments: {
    [k: string]: unknown;
  };
}
/**
 * An earlier action that may not simply be repeated.
 */
export interface Guard {
  actionId: string;
  /**
   * Where the hub never heard them, the extension looks in its own journal.
   */
  prints?: string[];
  /**
   * It is in another journal. Then without prints, any high-risk action may be its repeat.
   */
  elsewhere: boolean;
  ran: boolean;
  /**
   * Its agent wants the person asked, also where the policy would not.
   */
  ask: boolean;
}
/**
 * Why the person must be asked before an action's text, or the action itself, reaches a site.
 */
export interface Concern {
  kind: "read" | "unwritten" | "private";
  source: string;
  reason: string;
  quote?: string;
  /**
   * The sites that need no question.
   */
  cleared: string[];
}
/**
 * For `browser_resolve_effect`, which comes here only to ask the person.
 */
export interface Reviewed1 {
  actionId: string;
  /**
   * Epoch milliseconds.
   */
  time: number;
  taskTitle?: string;
  tool: string;
  site?: string;
  risk: "low" | "medium" | "high";
  state: "prepared" | "executing" | "executed" | "not_executed" | "effect_unknown" | "needs_review";
  evidence?: Evidence;
  /**
   * The agent's words.
   */
  note?: string;
}
/**
 * The action is on the hub's disk. It follows the command, so the write overlaps the look at the page.
 */
export interface Committed {
  type: "committed";
  actionId: string;
}
export interface Decided {
  type: "decided";
  actionId: string;
  approvalId: string;
  decision: "allow" | "task" | "always" | "deny";
  deadline: number;
}
/**
 * Also withdraws the action's open question.
 */
export interface Cancel {
  type: "cancel";
  actionId: string;
}
export interface TaskStarted {
  type: "task_started";
  task: TaskLabel;
}
export interface TaskEnded {
  type: "task_ended";
  taskId: string;
  handedOver: boolean;
}
/**
 * Sent on every change. The extension that asked also gets its `requestId`, and any refusal.
 */
export interface SettingsChanged {
  type: "settings";
  settings: AgentSettings;
  requestId?: number;
  error?: string;
}
export interface PanelOpened {
  type: "panel_opened";
  panelId: string;
  sessionId?: string;
  error?: string;
}
/**
 * The assistant gives back the person's tabs. Its own stay for the next question.
 */
export interface AnswerEnded {
  type: "answer_ended";
  taskId: string;
}
/**
 * The whole list, at each change.
 */
export interface Unsettled {
  type: "unsettled";
  unsettled: Reviewed[];
}
export interface Hello {
  type: "hello";
  wire: number;
  token: string;
  version: string;
  /**
   * Changes when the extension's journal is lost or cleared, so that a gap in it proves nothing.
   */
  journalId: string;
  state: BrowserState;
}
export interface BrowserState {
  stopped: boolean;
  /**
   * Whether the person granted the extension access to sites.
   */
  siteAccess: boolean;
  /**
   * Handed over unasked, and not yet taken by a task.
   */
  offeredTabs: number[];
}
/**
 * Every 20 seconds: it keeps the service worker alive, and its absence marks a dead peer.
 */
export interface Ping {
  type: "ping";
}
export interface StateChanged {
  type: "state";
  state: BrowserState;
}
/**
 * The person brought one of this browser's windows to the front.
 */
export interface InUse {
  type: "in_use";
}
/**
 * No further input is sent until `Decided` allows it. One action may ask again.
 */
export interface Question {
  type: "question";
  actionId: string;
  approval: Approval;
  /**
   * As when a click has led to a redirect, and the question is about that.
   */
  inputSent: boolean;
}
export interface Approval {
  id: string;
  /**
   * `site` is a first use under `siteAccess: allowed`: there `always` adds to `allowedSites`. `data` is
   * about data going out: any yes covers its `sources` and `site` for the task, and none for longer.
   */
  kind: "action" | "site" | "data";
  tool: string;
  risk: "low" | "medium" | "high";
  site: string;
  text: string;
  reason: string;
  /**
   * The earlier action that this one may do a second time.
   */
  repeats?: string;
  /**
   * Where the data that would go out is from.
   */
  sources?: string[];
  /**
   * The assistant asks: a yes to a site lasts, and one to an action does not.
   */
  assistant?: boolean;
}
/**
 * The person answered in the extension. The hub picks the first answer from any surface.
 */
export interface Answered {
  type: "answered";
  approvalId: string;
  decision: "allow" | "task" | "always" | "deny";
}
/**
 * Every command gets exactly one, also when it was cancelled.
 */
export interface Result {
  type: "result";
  actionId: string;
  answer: Answer;
  site?: string;
  currentTab?: number;
  entry?: Entry;
  sighting?: Sighting;
  /**
   * By site, the text in the answer that is from another site's frame.
   */
  framed?: {
    [k: string]: string;
  };
}
export interface Answer {
  ok: boolean;
  data?: {
    [k: string]: unknown;
  };
  error?: Failure;
  verification: "passed" | "failed" | "not_run" | "inconclusive";
  metadata: Metadata;
  image?: Image;
}
export interface Failure {
  code:
    | "INVALID_ARGUMENT"
    | "ELEMENT_NOT_FOUND"
    | "ELEMENT_AMBIGUOUS"
    | "ELEMENT_NOT_INTERACTABLE"
    | "UNSUPPORTED_CONTEXT"
    | "NAVIGATION_FAILED"
    | "VERIFICATION_FAILED"
    | "TIMEOUT"
    | "POLICY_BLOCKED"
    | "USER_CONFIRMATION_REQUIRED"
    | "PERMISSION_DENIED"
    | "STOPPED_BY_USER"
    | "CANCELLED"
    | "BROWSER_OFFLINE"
    | "BROWSER_DISCONNECTED"
    | "RATE_LIMITED"
    | "IN_PROGRESS"
    | "OUTCOME_UNKNOWN"
    | "INTERNAL_ERROR";
  message: string;
  retryable: boolean;
  details?: {
    [k: string]: unknown;
  };
}
export interface Metadata {
  taskId?: string;
  tabId?: number;
  actionId?: string;
  risk?: "low" | "medium" | "high";
  untrusted?: boolean;
  /**
   * The browser gives extensions no trusted input, and a page may ignore the events that it got.
   */
  input?: "synthetic";
}
export interface Image {
  mimeType: string;
  /**
   * Base64.
   */
  data: string;
}
/**
 * An action in the extension's journal.
 */
export interface Entry {
  actionId: string;
  state: "prepared" | "executing" | "executed" | "not_executed" | "effect_unknown" | "needs_review";
  risk: "low" | "medium" | "high";
  site?: string;
  /**
   * Hashes of what it acted on. Two actions that share one are the same action.
   */
  prints: string[];
  evidence: Evidence;
  outcome?: Outcome;
}
/**
 * An answer without the page's details.
 */
export interface Outcome {
  ok: boolean;
  verification: "passed" | "failed" | "not_run" | "inconclusive";
  code?:
    | "INVALID_ARGUMENT"
    | "ELEMENT_NOT_FOUND"
    | "ELEMENT_AMBIGUOUS"
    | "ELEMENT_NOT_INTERACTABLE"
    | "UNSUPPORTED_CONTEXT"
    | "NAVIGATION_FAILED"
    | "VERIFICATION_FAILED"
    | "TIMEOUT"
    | "POLICY_BLOCKED"
    | "USER_CONFIRMATION_REQUIRED"
    | "PERMISSION_DENIED"
    | "STOPPED_BY_USER"
    | "CANCELLED"
    | "BROWSER_OFFLINE"
    | "BROWSER_DISCONNECTED"
    | "RATE_LIMITED"
    | "IN_PROGRESS"
    | "OUTCOME_UNKNOWN"
    | "INTERNAL_ERROR";
}
/**
 * Of an action in an agent's own tab, while `learnSites` is on.
 */
export interface Sighting {
  targets: SeenTarget[];
  typedSecret: boolean;
}
export interface SeenTarget {
  /**
   * The most lasting one that finds the element.
   */
  locator?: {
    [k: string]: unknown;
  };
  /**
   * Its name is a record's, not the page's own.
   */
  data: boolean;
}
/**
 * Requests of agents' own tabs, for the API map.
 */
export interface Observed {
  type: "observed";
  requests: SeenRequest[];
}
/**
 * No part of a response, and no value from a query, a header or a body, but for those in `document`.
 */
export interface SeenRequest {
  page: string;
  url: string;
  method: string;
  params: string[];
  fields: string[];
  sends?: "json" | "form";
  /**
   * Set for GraphQL, and empty where the request names a stored operation.
   */
  document?: string;
  operation?: string;
  status?: number;
  contentType?: string;
  count: number;
  /**
   * The page has shown what its response held.
   */
  carried: boolean;
}
/**
 * An entry was committed, just before its input, or has new evidence.
 */
export interface Journalled {
  type: "journalled";
  entry: Entry1;
}
/**
 * An action in the extension's journal.
 */
export interface Entry1 {
  actionId: string;
  state: "prepared" | "executing" | "executed" | "not_executed" | "effect_unknown" | "needs_review";
  risk: "low" | "medium" | "high";
  site?: string;
  /**
   * Hashes of what it acted on. Two actions that share one are the same action.
   */
  prints: string[];
  evidence: Evidence;
  outcome?: Outcome;
}
/**
 * What the extension's journal has on the `doubts` of a `Welcome`.
 */
export interface Recalled {
  type: "recalled";
  entries: Entry1[];
  /**
   * These sent no input, and never will: their generation is over.
   */
  absent: string[];
  /**
   * By action, those that are still in memory.
   */
  answers: {
    [k: string]: Answer;
  };
}
/**
 * The person's word on an unsettled action.
 */
export interface Settle {
  type: "settle";
  actionId: string;
  resolution: "happened" | "did_not_happen" | "unsure";
}
export interface TabTakenBack {
  type: "tab_taken_back";
  taskId: string;
  tabId: number;
}
export interface ChangeSettings {
  type: "change_settings";
  requestId: number;
  patch: {
    [k: string]: unknown;
  };
}
/**
 * A side panel lends this browser to its member. Sent again, it keeps the session if that is open.
 */
export interface OpenPanel {
  type: "open_panel";
  panelId: string;
  token: string;
  label: string;
}
export interface ClosePanel {
  type: "close_panel";
  panelId: string;
}
export interface Unpair {
  type: "unpair";
}
/**
 * The body of `POST /v1/pairing/claim`.
 */
export interface PairingClaim {
  /**
   * A code that the person typed, or the secret that `pillion up` gave its own browser.
   */
  code: string;
  extension: "agent" | "memory";
  /**
   * Random, lasting and the same for both extensions, so that a profile is always one browser.
   */
  profileId: string;
  name: string;
  wire: number;
}
export interface Pairing {
  token: string;
  browserId: string;
  collection: string;
}
export interface ToolArguments {
  browser_observe_page: ObservePage;
  browser_read_page: ReadPage;
  browser_find_element: FindElement;
  browser_wait_for: WaitFor;
  browser_verify_result: VerifyResult;
  browser_navigate: Navigate;
  browser_click: Click;
  browser_hover: Hover;
  browser_fill: Fill;
  browser_press_key: PressKey;
  browser_select_option: SelectOption;
  browser_scroll: Scroll;
  browser_request_tab: RequestTab;
  browser_ask_user: AskUser;
  browser_tabs: Tabs;
  browser_screenshot: Screenshot;
  browser_handle_dialog: HandleDialog;
  browser_drag: Drag;
  browser_upload: Upload;
  browser_import: Import;
  browser_diagnostics: Diagnostics;
  browser_resolve_effect: ResolveEffect;
  domain_fetch: Fetch;
}
export interface ObservePage {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  region?: string;
  cursor?: string;
}
export interface ReadPage {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  section?: string;
  find?: string;
  cursor?: string;
  loadMore?: boolean;
}
export interface FindElement {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  locator: Locator;
}
export interface Locator {
  role?: string;
  name?: string;
  label?: string;
  placeholder?: string;
  text?: string;
  testId?: string;
  css?: string;
  nth?: number;
  within?: Container;
}
export interface Container {
  role?: string;
  name?: string;
  label?: string;
  placeholder?: string;
  text?: string;
  testId?: string;
  css?: string;
  nth?: number;
}
export interface WaitFor {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  condition: "element_visible" | "element_gone" | "text" | "url" | "ready";
  text?: string;
  url?: string;
}
export interface VerifyResult {
  elementRef?: number;
  locator?: Locator;
  check: "url" | "text" | "element" | "value" | "element_state";
  expected?: string;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
}
export interface Navigate {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  url?: string;
  history?: "back" | "forward" | "reload";
  newTab?: boolean;
}
export interface Click {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  button?: "left" | "right" | "middle";
  clickCount?: number;
  modifiers?: ("Alt" | "Control" | "Meta" | "Shift")[];
}
export interface Hover {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
}
export interface Fill {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  value: string;
  submit?: boolean;
}
export interface PressKey {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  key: string;
}
export interface SelectOption {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  option?: string;
  options?: string[];
}
export interface Scroll {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  direction: "up" | "down" | "left" | "right" | "top" | "bottom";
  amount?: number;
}
export interface RequestTab {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  reason: string;
}
export interface AskUser {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  need: "login" | "captcha" | "payment" | "form_field" | "consent" | "other";
  what: string;
  untilText?: string;
  untilTextGone?: string;
}
export interface Tabs {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  action: "list" | "select" | "close";
}
export interface Screenshot {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  fullPage?: boolean;
  labels?: boolean;
}
export interface HandleDialog {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  accept: boolean;
  text?: string;
}
export interface Drag {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  toRef?: number;
  toLocator?: Locator;
}
export interface Upload {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  files: UploadFile[];
}
export interface UploadFile {
  fileId?: string;
  name?: string;
  mimeType?: string;
  base64?: string;
}
export interface Import {
  elementRef?: number;
  locator?: Locator;
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  url?: string;
  save?: boolean;
}
export interface Diagnostics {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
}
export interface ResolveEffect {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  actionId: string;
  resolution: "happened" | "did_not_happen" | "unsure";
  note?: string;
  askToRepeat?: boolean;
}
export interface Fetch {
  taskId?: string;
  tabId?: number;
  timeoutMs?: number;
  idempotencyKey?: string;
  consequential?: boolean;
  url: string;
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  body?: string;
}
