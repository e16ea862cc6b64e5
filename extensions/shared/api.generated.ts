// Generated from hub/api by scripts/generate. Do not edit.

export interface ApiModels {
  Activity?: Activity;
  ActivityPage?: ActivityPage;
  AgentSettings?: AgentSettings;
  AgentSettingsPatch?: AgentSettingsPatch;
  Answer?: Answer;
  ApprovalsAnswer?: ApprovalsAnswer;
  BrowserListing?: BrowserListing;
  BrowsersAnswer?: BrowsersAnswer;
  CallAnswer?: CallAnswer;
  CallRequest?: CallRequest;
  ClientSetUp?: ClientSetUp;
  ClientsAnswer?: ClientsAnswer;
  Decided?: Decided;
  DecisionRequest?: DecisionRequest;
  Deleted?: Deleted;
  EffectListing?: EffectListing;
  EffectPage?: EffectPage;
  Evidence?: Evidence;
  Failure?: Failure;
  Fault?: Fault;
  FaultDetail?: FaultDetail;
  FileReceipt?: FileReceipt;
  Health?: Health;
  Image?: Image;
  Key?: Key;
  KeyRequest?: KeyRequest;
  KeysAnswer?: KeysAnswer;
  Metadata?: Metadata;
  NewKey?: NewKey;
  Pairing?: Pairing;
  PairingClaim?: PairingClaim;
  PairingCode?: PairingCode;
  ProviderState?: ProviderState;
  SentRequest?: SentRequest;
  SettleRequest?: SettleRequest;
  TaskListing?: TaskListing;
  TaskPage?: TaskPage;
  Timeline?: Timeline;
  ToolList?: ToolList;
  ToolListing?: ToolListing;
  WaitingApproval?: WaitingApproval;
}
export interface Activity {
  time: string;
  actionId: string;
  taskId?: string | null;
  keyId: string;
  keyName: string;
  tool: string;
  site?: string | null;
  risk: "low" | "medium" | "high";
  outcome:
    | "ok"
    | (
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
        | "INTERNAL_ERROR"
      );
  verification: "passed" | "failed" | "not_run" | "inconclusive";
  durationMs: number;
}
export interface ActivityPage {
  activity: Activity[];
  nextCursor?: string | null;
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
  browserId?: string | null;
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
   * Stored; has no effect yet.
   */
  askBeforeDataOut: boolean;
  /**
   * Stored; has no effect yet.
   */
  learnSites: boolean;
  /**
   * The browser whose extension alone may approve or loosen a setting. Only an extension sets it.
   */
  lockedTo?: string | null;
}
export interface AgentSettingsPatch {
  /**
   * Whether agents may use the collection's browsers at all.
   */
  enabled?: boolean;
  /**
   * Reading, scrolling, hovering, going to an address, following a plain link.
   */
  low?: "allow" | "ask" | "block";
  /**
   * Ordinary buttons, typing, choosing, and any action in a tab that the person handed over.
   */
  medium?: "allow" | "ask" | "block";
  /**
   * Paying, sending, deleting, signing in, typing a secret. `allow` also needs `?irreversible=1`.
   */
  high?: "allow" | "ask" | "block";
  /**
   * Whether agents may look or act on sign-in pages and bank, health and government sites.
   */
  sensitiveSites?: boolean;
  /**
   * Hosts exempt from `sensitiveSites`.
   */
  sensitiveAllowed?: string[];
  /**
   * The browser that agents drive; `null` is the one last in use.
   */
  browserId?: string | null;
  /**
   * With `allowed`, a task's first use of a site outside `allowedSites` asks.
   */
  siteAccess?: "any" | "allowed";
  /**
   * Hosts that need no question under `siteAccess: allowed`.
   */
  allowedSites?: string[];
  /**
   * Hosts that agents may never open, read or act on.
   */
  blockedSites?: string[];
  /**
   * Sites where the person answered `always`: up to medium risk runs there unasked.
   */
  alwaysAllowed?: string[];
  /**
   * Whether agents may type passwords, card numbers and codes (as high risk).
   */
  typeSecrets?: boolean;
  /**
   * Stored; has no effect yet.
   */
  askBeforeDataOut?: boolean;
  /**
   * Stored; has no effect yet.
   */
  learnSites?: boolean;
  /**
   * The browser whose extension alone may approve or loosen a setting. Only an extension sets it.
   */
  lockedTo?: string | null;
}
export interface Answer {
  ok: boolean;
  data?: {
    [k: string]: unknown;
  } | null;
  error?: Failure | null;
  verification: "passed" | "failed" | "not_run" | "inconclusive";
  metadata: Metadata;
  image?: Image | null;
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
  } | null;
}
export interface Metadata {
  taskId?: string | null;
  tabId?: number | null;
  actionId?: string | null;
  risk?: ("low" | "medium" | "high") | null;
  untrusted?: boolean | null;
}
export interface Image {
  mimeType: string;
  /**
   * Base64.
   */
  data: string;
}
export interface ApprovalsAnswer {
  approvals: WaitingApproval[];
}
export interface WaitingApproval {
  id: string;
  /**
   * `site` is a first use under `siteAccess: allowed`: there `always` adds to `allowedSites`.
   */
  kind: "action" | "site";
  tool: string;
  risk: "low" | "medium" | "high";
  site: string;
  text: string;
  reason: string;
  /**
   * The earlier action that this one may do a second time.
   */
  repeats?: string | null;
  keyName: string;
  taskId?: string | null;
  taskTitle?: string | null;
  /**
   * The caller's role does not see content, so `text` and `reason` are empty.
   */
  withheld?: boolean | null;
}
export interface BrowserListing {
  id: string;
  name: string;
  collection: string;
  online: boolean;
  stopped: boolean;
  siteAccess?: boolean | null;
  /**
   * The extension's, while it is connected.
   */
  version?: string | null;
  pairedAt: string;
  lastSeenAt?: string | null;
}
export interface BrowsersAnswer {
  browsers: BrowserListing[];
}
export interface CallAnswer {
  output: Answer;
  replayed: boolean;
}
export interface CallRequest {
  name: string;
  arguments?: {
    [k: string]: unknown;
  } | null;
}
export interface ClientSetUp {
  id: string;
  where: string;
  /**
   * Holds `MCP_URL` and `PILLION_KEY`, to be replaced.
   */
  template: string;
}
export interface ClientsAnswer {
  clients: ClientSetUp[];
}
export interface Decided {
  decision: "allow" | "task" | "always" | "deny";
  id: string;
}
export interface DecisionRequest {
  decision: "allow" | "task" | "always" | "deny";
}
export interface Deleted {
  id: string;
  deleted: boolean;
}
export interface EffectListing {
  id: string;
  actionId: string;
  time: string;
  taskId: string;
  keyId: string;
  browserId: string;
  tool: string;
  site?: string | null;
  risk: "low" | "medium" | "high";
  state: "prepared" | "executing" | "executed" | "not_executed" | "effect_unknown" | "needs_review";
  /**
   * Who ended the doubt, if there was any: `journal`, `agent` or `person`.
   */
  settledBy?: string | null;
  /**
   * Whether its agent was told that it ran.
   */
  answered: boolean;
  evidence?: Evidence | null;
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
  status?: number | null;
}
export interface EffectPage {
  effects: EffectListing[];
  nextCursor?: string | null;
}
export interface Fault {
  error: FaultDetail;
}
export interface FaultDetail {
  code: string;
  message: string;
}
export interface FileReceipt {
  fileId: string;
  name: string;
  size: number;
}
export interface Health {
  ok: boolean;
  name: string;
  version: string;
  wire: number;
}
export interface Key {
  id: string;
  kind: "key" | "app" | "session" | "extension";
  /**
   * Its maker, whom it never outranks.
   */
  memberId?: string | null;
  name: string;
  scope: "read" | "write" | "admin";
  providers: ("browser" | "memory" | "sites")[];
  /**
   * None reaches every collection of the organisation.
   */
  collections?: string[] | null;
  showsApprovals: boolean;
  startUp: boolean;
  createdAt: string;
  lastUsedAt?: string | null;
}
export interface KeyRequest {
  name: string;
  scope: "read" | "write" | "admin";
  providers?: ("browser" | "memory" | "sites")[] | null;
  collections?: string[] | null;
  showsApprovals?: boolean | null;
}
export interface KeysAnswer {
  keys: Key[];
}
export interface NewKey {
  id: string;
  kind: "key" | "app" | "session" | "extension";
  /**
   * Its maker, whom it never outranks.
   */
  memberId?: string | null;
  name: string;
  scope: "read" | "write" | "admin";
  providers: ("browser" | "memory" | "sites")[];
  /**
   * None reaches every collection of the organisation.
   */
  collections?: string[] | null;
  showsApprovals: boolean;
  startUp: boolean;
  createdAt: string;
  lastUsedAt?: string | null;
  /**
   * Shown once. The hub keeps its hash.
   */
  key: string;
}
export interface Pairing {
  token: string;
  browserId: string;
  collection: string;
}
/**
 * The body of `POST /v1/pairing/claim`.
 */
export interface PairingClaim {
  /**
   * A code that the person typed, or the secret that `pillion up` gave its own browser.
   */
  code: string;
  extension: "agent";
  /**
   * Random and lasting, so that a profile which pairs again stays the same browser.
   */
  profileId: string;
  name: string;
  wire: number;
}
export interface PairingCode {
  code: string;
  expiresAt: string;
}
export interface ProviderState {
  online: boolean;
  stopped: boolean;
}
export interface SettleRequest {
  resolution: "happened" | "did_not_happen" | "unsure";
}
export interface TaskListing {
  id: string;
  title: string;
  goal?: string | null;
  summary?: string | null;
  keyId: string;
  keyName: string;
  browserId?: string | null;
  automatic: boolean;
  state: "open" | "ended";
  /**
   * The agent's word, or why the hub ended it: `idle`, `displaced`, `moved`, `key_ended`, `unpaired`.
   */
  outcome?: string | null;
  /**
   * For a task that ended `done`, what its success criteria showed: `verified`, `failed`, `unverified`.
   */
  verdict?: string | null;
  startedAt: string;
  endedAt?: string | null;
  /**
   * The caller's role does not see content, so the title is a stand-in, and goal and summary are absent.
   */
  withheld?: boolean | null;
}
export interface TaskPage {
  tasks: TaskListing[];
  nextCursor?: string | null;
}
export interface Timeline {
  id: string;
  title: string;
  goal?: string | null;
  summary?: string | null;
  keyId: string;
  keyName: string;
  browserId?: string | null;
  automatic: boolean;
  state: "open" | "ended";
  /**
   * The agent's word, or why the hub ended it: `idle`, `displaced`, `moved`, `key_ended`, `unpaired`.
   */
  outcome?: string | null;
  /**
   * For a task that ended `done`, what its success criteria showed: `verified`, `failed`, `unverified`.
   */
  verdict?: string | null;
  startedAt: string;
  endedAt?: string | null;
  /**
   * The caller's role does not see content, so the title is a stand-in, and goal and summary are absent.
   */
  withheld?: boolean | null;
  /**
   * Newest first.
   */
  timeline: Activity[];
  unsettled?: EffectListing[] | null;
  nextCursor?: string | null;
}
export interface ToolList {
  tools: ToolListing[];
  providers: {
    [k: string]: ProviderState;
  };
}
export interface ToolListing {
  name: string;
  description: string;
  inputSchema: {
    [k: string]: unknown;
  };
  /**
   * MCP's `readOnlyHint` and `destructiveHint`.
   */
  annotations: {
    [k: string]: boolean;
  };
}
