// Generated from hub/api by scripts/generate. Do not edit.

/**
 * The data of one server-sent event, whose name is its `type`.
 */
export type ChatEvent =
  | ChatStarted
  | ChatText
  | ChatRewound
  | ChatStepped
  | ChatAsked
  | ChatDecided
  | ChatAttached
  | ChatNotice
  | ChatFailed
  | ChatDone;

export interface ApiModels {
  ActionReport?: ActionReport;
  Activity?: Activity;
  ActivityPage?: ActivityPage;
  Added?: Added;
  AgentSettings?: AgentSettings;
  AgentSettingsPatch?: AgentSettingsPatch;
  App?: App;
  AppList?: AppList;
  Approval?: Approval;
  ApprovalsAnswer?: ApprovalsAnswer;
  "BrowserActions-Input"?: BrowserActionsInput;
  "BrowserActions-Output"?: BrowserActionsOutput;
  BrowserListing?: BrowserListing;
  BrowserSession?: BrowserSession;
  BrowserSessions?: BrowserSessions;
  BrowsersAnswer?: BrowsersAnswer;
  CallAnswer?: CallAnswer;
  CallRequest?: CallRequest;
  CaptureSettings?: CaptureSettings;
  CaptureSettingsPatch?: CaptureSettingsPatch;
  "Categories-Input"?: CategoriesInput;
  "Categories-Output"?: CategoriesOutput;
  ChatAsked?: ChatAsked;
  ChatAttached?: ChatAttached;
  ChatDecided?: ChatDecided;
  ChatDone?: ChatDone;
  ChatEvent?: ChatEvent;
  ChatFailed?: ChatFailed;
  ChatFault?: ChatFault;
  ChatFile?: ChatFile;
  ChatListing?: ChatListing;
  ChatMessage?: ChatMessage;
  ChatNotice?: ChatNotice;
  ChatPage?: ChatPage;
  ChatRewound?: ChatRewound;
  ChatStarted?: ChatStarted;
  ChatStep?: ChatStep;
  ChatStepped?: ChatStepped;
  ChatText?: ChatText;
  ChatUsage?: ChatUsage;
  Citation?: Citation;
  Cleared?: Cleared;
  ClientSetUp?: ClientSetUp;
  ClientsAnswer?: ClientsAnswer;
  CollectionListing?: CollectionListing;
  CollectionRequest?: CollectionRequest;
  CollectionsAnswer?: CollectionsAnswer;
  Consent?: Consent;
  ConsentAnswer?: ConsentAnswer;
  ConsentRequest?: ConsentRequest;
  Decided?: Decided;
  DecisionRequest?: DecisionRequest;
  Deleted?: Deleted;
  Delivery?: Delivery;
  EffectListing?: EffectListing;
  EffectPage?: EffectPage;
  EndpointPage?: EndpointPage;
  EndpointView?: EndpointView;
  Evidence?: Evidence;
  ExecutorAction?: ExecutorAction;
  Explanation?: Explanation;
  ExtensionListing?: ExtensionListing;
  Extensions?: Extensions;
  Failure?: Failure;
  Fault?: Fault;
  FaultDetail?: FaultDetail;
  FileReceipt?: FileReceipt;
  Forgotten?: Forgotten;
  Found?: Found;
  FoundItem?: FoundItem;
  FoundPage?: FoundPage;
  Health?: Health;
  Image?: Image;
  Imported?: Imported;
  Invitation?: Invitation;
  ItemPage?: ItemPage;
  JourneyDetail?: JourneyDetail;
  JourneyListing?: JourneyListing;
  JourneyPage?: JourneyPage;
  Key?: Key;
  KeyPatch?: KeyPatch;
  KeyRequest?: KeyRequest;
  KeysAnswer?: KeysAnswer;
  LessonChange?: LessonChange;
  LessonImport?: LessonImport;
  LessonPage?: LessonPage;
  LessonVersion?: LessonVersion;
  LessonView?: LessonView;
  LessonsImported?: LessonsImported;
  Link?: Link;
  LinkPreview?: LinkPreview;
  LinkRequest?: LinkRequest;
  May?: May;
  Member?: Member;
  MemberPatch?: MemberPatch;
  MemberRequest?: MemberRequest;
  MembersAnswer?: MembersAnswer;
  MemoryItem?: MemoryItem;
  MemorySettings?: MemorySettings;
  MemorySettingsPatch?: MemorySettingsPatch;
  MemoryStatus?: MemoryStatus;
  Metadata?: Metadata;
  ModelChange?: ModelChange;
  ModelList?: ModelList;
  ModelSettings?: ModelSettings;
  ModelStatus?: ModelStatus;
  NameRequest?: NameRequest;
  NewChat?: NewChat;
  NewItem?: NewItem;
  NewKey?: NewKey;
  NewLesson?: NewLesson;
  NewMessage?: NewMessage;
  NewOrganisation?: NewOrganisation;
  NewSession?: NewSession;
  Organisation?: Organisation;
  OrganisationPatch?: OrganisationPatch;
  OrganisationsAnswer?: OrganisationsAnswer;
  Output?: Output;
  PageContext?: PageContext;
  Pairing?: Pairing;
  PairingClaim?: PairingClaim;
  PairingCode?: PairingCode;
  PanelCode?: PanelCode;
  PanelSignIn?: PanelSignIn;
  Param?: Param;
  Passkey?: Passkey;
  PasskeyRequest?: PasskeyRequest;
  PasskeysAnswer?: PasskeysAnswer;
  PastVisit?: PastVisit;
  PastVisits?: PastVisits;
  ProcedureChange?: ProcedureChange;
  ProcedureStep?: ProcedureStep;
  ProcedureView?: ProcedureView;
  ProceduresAnswer?: ProceduresAnswer;
  Project?: Project;
  ProjectRequest?: ProjectRequest;
  ProjectsAnswer?: ProjectsAnswer;
  ProviderState?: ProviderState;
  RawEvent?: RawEvent;
  Reason?: Reason;
  RejectedLesson?: RejectedLesson;
  Rejection?: Rejection;
  Related?: Related;
  RemovalEntry?: RemovalEntry;
  Renaming?: Renaming;
  ReportTaken?: ReportTaken;
  RunAnswer?: RunAnswer;
  RunRequest?: RunRequest;
  SentRequest?: SentRequest;
  Session?: Session;
  SettleRequest?: SettleRequest;
  SharedLesson?: SharedLesson;
  SharedLessons?: SharedLessons;
  SignInRequest?: SignInRequest;
  SiteCounts?: SiteCounts;
  SiteDecision?: SiteDecision;
  SiteDecisions?: SiteDecisions;
  SiteList?: SiteList;
  Stats?: Stats;
  StatsRow?: StatsRow;
  Step?: Step;
  StepAction?: StepAction;
  TaskListing?: TaskListing;
  TaskPage?: TaskPage;
  Technical?: Technical;
  Timeline?: Timeline;
  ToolList?: ToolList;
  ToolListing?: ToolListing;
  Trace?: Trace;
  TraceDay?: TraceDay;
  Vitals?: Vitals;
  WaitingApproval?: WaitingApproval;
  Weighed?: Weighed;
  WholeChat?: WholeChat;
  WholeItem?: WholeItem;
}
export interface ActionReport {
  ok: boolean;
  result?: {
    [k: string]: unknown;
  };
  /**
   * A text, or `{code, message}`.
   */
  error?: {
    [k: string]: unknown;
  };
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
export interface Added {
  /**
   * Where the body was one item.
   */
  id?: string | null;
  added: number;
  /**
   * Those that memory has, or has forgotten.
   */
  duplicates: number;
  rejected: Rejection[];
}
export interface Rejection {
  index: number;
  reason: string;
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
   * Whether the person is asked before an agent carries what it has read to another site.
   */
  askBeforeDataOut?: boolean;
  /**
   * Whether lessons, endpoints and procedures are learned from agents' tabs, and served to them.
   */
  learnSites?: boolean;
  /**
   * Sites that the person has permitted the assistant. It asks before it uses any other.
   */
  assistantSites?: string[];
  /**
   * The browser steps after which the assistant pauses.
   */
  assistantSteps?: number;
  /**
   * The browser whose extension alone may approve or loosen a setting. Only an extension sets it.
   */
  lockedTo?: string | null;
}
export interface App {
  id: string;
  /**
   * As the app calls itself.
   */
  name: string;
  scope: "read" | "write";
  collection: string;
  memberId: string;
  redirectHost: string;
  showsApprovals: boolean;
  createdAt: string;
  lastUsedAt?: string | null;
}
export interface AppList {
  apps: App[];
  appSignIn: boolean;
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
  repeats?: string | null;
  /**
   * Where the data that would go out is from.
   */
  sources?: string[] | null;
  /**
   * The assistant asks: a yes to a site lasts, and one to an action does not.
   */
  assistant?: boolean | null;
}
export interface ApprovalsAnswer {
  approvals: WaitingApproval[];
}
export interface WaitingApproval {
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
  repeats?: string | null;
  /**
   * Where the data that would go out is from.
   */
  sources?: string[] | null;
  /**
   * The assistant asks: a yes to a site lasts, and one to an action does not.
   */
  assistant?: boolean | null;
  keyName: string;
  taskId?: string | null;
  taskTitle?: string | null;
  /**
   * The caller's role does not see content, so `text` and `reason` are empty.
   */
  withheld?: boolean | null;
}
export interface BrowserActionsInput {
  downloads?: boolean;
  bookmarks?: boolean;
}
export interface BrowserActionsOutput {
  downloads: boolean;
  bookmarks: boolean;
}
export interface BrowserListing {
  id: string;
  name: string;
  collection: string;
  /**
   * Its Agent extension, or without one its Memory extension, is connected.
   */
  online: boolean;
  stopped: boolean;
  siteAccess?: boolean | null;
  /**
   * The extension's, while it is connected.
   */
  version?: string | null;
  pairedAt: string;
  lastSeenAt?: string | null;
  extensions: Extensions;
  level?: ("sites" | "journeys" | "reading") | null;
  pausedUntil?: string | null;
}
/**
 * Null where that one is not paired.
 */
export interface Extensions {
  agent?: ExtensionListing | null;
  memory?: ExtensionListing | null;
}
export interface ExtensionListing {
  online: boolean;
  /**
   * While it is connected.
   */
  version?: string | null;
  pairedAt: string;
  lastSeenAt?: string | null;
}
export interface BrowserSession {
  id: string;
  label: string;
  kind: "executor" | "panel";
  /**
   * For a panel: the paired browser that it is open in.
   */
  browserId?: string | null;
  createdAt: string;
}
export interface BrowserSessions {
  sessions: BrowserSession[];
}
export interface BrowsersAnswer {
  browsers: BrowserListing[];
}
export interface CallAnswer {
  output: Output;
  replayed: boolean;
}
export interface Output {
  ok: boolean;
  data?: {
    [k: string]: unknown;
  } | null;
  error?: Failure | null;
  verification: "passed" | "failed" | "not_run" | "inconclusive";
  /**
   * Like every empty field, it is left out where it holds nothing.
   */
  metadata?: Metadata | null;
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
  /**
   * The browser gives extensions no trusted input, and a page may ignore the events that it got.
   */
  input?: "synthetic" | null;
}
export interface Image {
  mimeType: string;
  /**
   * Base64.
   */
  data: string;
}
export interface CallRequest {
  name: string;
  arguments?: {
    [k: string]: unknown;
  } | null;
}
export interface CaptureSettings {
  /**
   * `sites`, `journeys` or `reading`. Nothing is recorded while it is `null`.
   */
  level?: ("sites" | "journeys" | "reading") | null;
  categories: CategoriesOutput;
  /**
   * By host; the longest match counts. `default` lifts the built-in `never` of a bank, health or
   * government site. A patch changes the hosts that it names, and `null` removes one.
   */
  siteRules: {
    [k: string]: "never" | "sites_only" | "default";
  };
  /**
   * Mail and chat sites, beside the well-known ones.
   */
  communicationHosts: string[];
  browserActions: BrowserActionsOutput;
  /**
   * A time, `"resumed"` (until the person resumes) or `null`.
   */
  pausedUntil?: string | null;
}
export interface CategoriesOutput {
  /**
   * Without it, a results page counts as its site alone.
   */
  searches: boolean;
  /**
   * Products, and orders with their items and totals.
   */
  shopping: boolean;
  /**
   * Mail and chat sites: site, time and the fact of a send.
   */
  communication: boolean;
  /**
   * Excerpts, at the `reading` level.
   */
  reading: boolean;
  /**
   * Private windows.
   */
  incognito: boolean;
}
export interface CaptureSettingsPatch {
  /**
   * `sites`, `journeys` or `reading`. Nothing is recorded while it is `null`.
   */
  level?: ("sites" | "journeys" | "reading") | null;
  categories?: CategoriesInput;
  /**
   * By host; the longest match counts. `default` lifts the built-in `never` of a bank, health or
   * government site. A patch changes the hosts that it names, and `null` removes one.
   */
  siteRules?: {
    [k: string]: "never" | "sites_only" | "default";
  };
  /**
   * Mail and chat sites, beside the well-known ones.
   */
  communicationHosts?: string[];
  browserActions?: BrowserActionsInput;
  /**
   * A time, `"resumed"` (until the person resumes) or `null`.
   */
  pausedUntil?: string | null;
}
export interface CategoriesInput {
  /**
   * Without it, a results page counts as its site alone.
   */
  searches?: boolean;
  /**
   * Products, and orders with their items and totals.
   */
  shopping?: boolean;
  /**
   * Mail and chat sites: site, time and the fact of a send.
   */
  communication?: boolean;
  /**
   * Excerpts, at the `reading` level.
   */
  reading?: boolean;
  /**
   * Private windows.
   */
  incognito?: boolean;
}
export interface ChatAsked {
  type: "approval";
  approval: Approval;
}
export interface ChatAttached {
  type: "file";
  file: ChatFile;
}
export interface ChatFile {
  id: string;
  /**
   * The same as `id`.
   */
  fileId: string;
  name: string;
  mimeType: string;
  size: number;
  origin: "dropped" | "downloaded" | "saved";
  url?: string | null;
  imported: boolean;
  namespace?: string | null;
  /**
   * Its item in memory, or the first of several.
   */
  itemId?: string | null;
  /**
   * What was left out of its text, or guessed.
   */
  note?: string | null;
  /**
   * Why it has no text, and so cannot be read or imported.
   */
  unreadable?: string | null;
}
export interface ChatDecided {
  type: "decided";
  id: string;
  /**
   * Absent where it was withdrawn, or its time ran out.
   */
  decision?: ("allow" | "task" | "always" | "deny") | null;
}
/**
 * Always the last.
 */
export interface ChatDone {
  type: "done";
  status: "answering" | "done" | "paused" | "stopped" | "failed";
  message: ChatMessage;
}
export interface ChatMessage {
  id: string;
  role: "user" | "assistant";
  /**
   * The assistant's is Markdown, and as hostile as a page.
   */
  text: string;
  createdAt: string;
  status: "answering" | "done" | "paused" | "stopped" | "failed";
  steps: ChatStep[];
  citations: Citation[];
  fileIds: string[];
  context?: PageContext | null;
  /**
   * Why it failed or stopped.
   */
  error?: ChatFault | null;
  model?: string | null;
  usage?: ChatUsage | null;
}
export interface ChatStep {
  id: string;
  tool: string;
  /**
   * Such as `Open shop.example`.
   */
  text: string;
  state: "running" | "done" | "failed";
  error?: ChatFault | null;
  /**
   * It failed, but may have been done.
   */
  uncertain?: boolean | null;
}
export interface ChatFault {
  code: string;
  message: string;
}
export interface Citation {
  /**
   * The text refers to it as `[1]`.
   */
  number: number;
  kind: "journey" | "file" | "page" | "item" | "task";
  title: string;
  /**
   * In memory: `GET /v1/memory/items/{id}` opens it.
   */
  id?: string | null;
  fileId?: string | null;
  url?: string | null;
  /**
   * What opens it: a page's address, or a route of the hub.
   */
  href: string;
}
/**
 * The page or the selection that the person asks about. It reaches the model as material.
 */
export interface PageContext {
  url?: string | null;
  title?: string | null;
  selection?: string | null;
  tabId?: number | null;
}
/**
 * Tokens, as the model's server counts them.
 */
export interface ChatUsage {
  /**
   * With those that were cached.
   */
  input: number;
  cached: number;
  output: number;
}
export interface ChatStarted {
  type: "start";
  chatId: string;
  question: ChatMessage;
  messageId: string;
  model: string;
}
export interface ChatText {
  type: "text";
  /**
   * To add to the answer.
   */
  text: string;
}
export interface ChatRewound {
  type: "rewind";
  /**
   * The model's reply was cut short and starts again. This is all of the answer's text that stands.
   */
  kept: string;
}
export interface ChatStepped {
  type: "step";
  step: ChatStep;
}
export interface ChatNotice {
  type: "notice";
  /**
   * Why the answer waits, or that the chat was shortened.
   */
  text: string;
}
export interface ChatFailed {
  code: string;
  message: string;
  type: "error";
}
export interface ChatListing {
  id: string;
  title: string;
  createdAt: string;
  updatedAt: string;
  answering: boolean;
}
export interface ChatPage {
  /**
   * The latest first.
   */
  chats: ChatListing[];
  nextCursor?: string | null;
}
export interface Cleared {
  id: string;
  cleared: boolean;
}
export interface ClientSetUp {
  id: string;
  where: string;
  /**
   * Holds `MCP_URL` and `PILLION_KEY`, to be replaced.
   */
  template: string;
  /**
   * For a key that works in another collection than `me`. It holds `COLLECTION` too.
   */
  templateElsewhere: string;
}
export interface ClientsAnswer {
  clients: ClientSetUp[];
}
export interface CollectionListing {
  id: string;
  name: string;
  projectId: string;
  /**
   * Whose it is. For one that is nobody's, owners and admins decide.
   */
  memberId?: string | null;
  memberName?: string | null;
  mine: boolean;
  may: May;
}
/**
 * For choosing which controls to show. The hub checks each request by itself.
 */
export interface May {
  seeContent: boolean;
  technical: boolean;
  forget: boolean;
  manage: boolean;
  loosen: boolean;
}
export interface CollectionRequest {
  name: string;
  /**
   * If given, the caller's own.
   */
  organisationId?: string | null;
  projectId?: string | null;
  /**
   * Whose it is. This cannot be changed later.
   */
  memberId?: string | null;
}
export interface CollectionsAnswer {
  collections: CollectionListing[];
}
export interface Consent {
  /**
   * As the app calls itself: nobody has checked it.
   */
  appName: string;
  /**
   * Where the answer goes.
   */
  redirectHost: string;
  scope: "read" | "write";
  /**
   * Those that this member may grant, their own first.
   */
  collections: string[];
}
export interface ConsentAnswer {
  redirectTo: string;
}
export interface ConsentRequest {
  allow: boolean;
  collection?: string | null;
  scope?: ("read" | "write") | null;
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
export interface Delivery {
  time: string;
  target: "memory" | "webhook";
  state: "delivered" | "held" | "waiting" | "failed";
  attempts: number;
  note?: string | null;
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
export interface EndpointPage {
  endpoints: EndpointView[];
  nextCursor?: string | null;
}
export interface EndpointView {
  id: string;
  method: string;
  origin: string;
  path: string;
  operation?: string | null;
  params: string[];
  fields: string[];
  status?: number | null;
  contentType?: string | null;
  count: number;
  lastSeenAt: string;
}
export interface ExecutorAction {
  id: string;
  tool: string;
  /**
   * With `confirm`, the executor shows that text to the person, and acts only on their yes.
   */
  args: {
    [k: string]: unknown;
  };
  chat?: string | null;
}
export interface Explanation {
  site: string;
  brief: string;
  note?: string | null;
  lessons: Weighed[];
}
export interface Weighed {
  id: string;
  kind: "fast-path" | "recipe" | "fix" | "dead-end" | "auth" | "landmark" | "fact";
  title: string;
  origin: "agent" | "inferred" | "person";
  inBrief: boolean;
  why: string;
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
export interface Forgotten {
  /**
   * How many journeys.
   */
  forgotten: number;
}
export interface Found {
  items: FoundItem[];
  /**
   * What limits the answer: no model, or what is not being recorded.
   */
  note?: string | null;
}
export interface FoundItem {
  id: string;
  kind: "journey" | "task" | "item";
  title: string;
  summary: string;
  startedAt: string;
  sites: string[];
  /**
   * Those that fit the question best come first.
   */
  pages: FoundPage[];
  morePages?: number | null;
  /**
   * The place in its text that has the question's words.
   */
  excerpt?: string | null;
  outcome?: string | null;
  open?: boolean | null;
  source?: string | null;
  namespace?: string | null;
  /**
   * What happened at the same time, such as the message of a send.
   */
  related?: Related[] | null;
}
export interface FoundPage {
  url: string;
  title: string;
}
export interface Related {
  id: string;
  title: string;
  startedAt: string;
}
export interface Health {
  ok: boolean;
  name: string;
  version: string;
  wire: number;
}
export interface Imported {
  imported: number;
  /**
   * Visits that memory has, or has forgotten.
   */
  duplicates: number;
  /**
   * Visits to sites that are never recorded.
   */
  withheld: number;
  journeys: number;
  /**
   * The first 1,000.
   */
  rejected: Rejection[];
  rejectedCount: number;
  note?: string | null;
}
export interface Invitation {
  link: string;
  purpose: "sign_in" | "invitation" | "recovery";
  expiresAt: string;
  id: string;
  name: string;
  role: "owner" | "admin" | "developer" | "viewer";
  passkeys: number;
  /**
   * Their own.
   */
  collections: string[];
  /**
   * The last time. None while an invitation is open.
   */
  signedInAt?: string | null;
  /**
   * The command line acts as this member, who stays an owner.
   */
  runsHub: boolean;
}
export interface ItemPage {
  url: string;
  title: string;
  time: string;
  excerpt: string;
}
export interface JourneyDetail {
  id: string;
  /**
   * Null for an import from a file.
   */
  browserId?: string | null;
  imported: boolean;
  /**
   * Content.
   */
  title?: string | null;
  status: "open" | "held" | "delivered" | "forgotten";
  sites: string[];
  /**
   * Content.
   */
  searches: string[];
  startedAt: string;
  /**
   * The last event's time. Null once forgotten, as is all but the start.
   */
  endedAt?: string | null;
  /**
   * Null until it is finalised.
   */
  outcome?: ("ordered" | "sent_form" | "sent_message" | "read" | "left") | null;
  stepCount: number;
  activeMs: number;
  /**
   * False once its detail has expired or was cleared.
   */
  inTrace: boolean;
  steps: Step[];
  reasons: Reason[];
  removals: RemovalEntry[];
  deliveries: Delivery[];
  /**
   * Content.
   */
  item?: MemoryItem | null;
  /**
   * For owners and admins.
   */
  technical?: Technical | null;
  withheld: boolean;
}
export interface Step {
  /**
   * From 1.
   */
  number: number;
  site: string;
  /**
   * Content.
   */
  url?: string | null;
  /**
   * Content.
   */
  title?: string | null;
  isSearch: boolean;
  /**
   * Content.
   */
  search?: string | null;
  startedAt: string;
  endedAt: string;
  activeMs: number;
  redirects: number;
  reloads: number;
  shortStays: number;
  returns: number;
  /**
   * The number of the step that led here.
   */
  ledBy?: number | null;
  reason: Reason;
  actions: StepAction[];
  /**
   * The sorts of data that were kept, such as `site`, `time`, `address`, `title`, `excerpt`.
   */
  kept: string[];
  removals: RemovalEntry[];
  /**
   * Content. With `url`, `title` and `notes`, this step's part of the memory item.
   */
  excerpt?: string | null;
  /**
   * Content.
   */
  notes: string[];
}
export interface Reason {
  decision: "start" | "join" | "end";
  /**
   * Such as `search`, `visit`, `same_tab`, `opener`, `shared_word`, `close_meaning`, `idle`.
   */
  code: string;
  /**
   * A sentence that quotes nothing.
   */
  text: string;
  /**
   * Content: the shared word, or the search that was close.
   */
  evidence?: string | null;
  step?: number | null;
  time: string;
}
export interface StepAction {
  time: string;
  /**
   * The event's.
   */
  kind: string;
  /**
   * Such as "Pressed a button".
   */
  text: string;
  /**
   * Content: such as the button's name.
   */
  detail?: string | null;
}
export interface RemovalEntry {
  kind: string;
  reason: string;
  side: "browser" | "hub";
  field?: string | null;
  count: number;
  step?: number | null;
}
/**
 * What memory holds of a journey, and what the webhook gets.
 */
export interface MemoryItem {
  id: string;
  /**
   * `browser`, `import`, or what another source calls itself.
   */
  source: string;
  browserId?: string | null;
  namespace?: string | null;
  title: string;
  summary: string;
  text: string;
  startedAt: string;
  endedAt: string;
  sites: string[];
  searches: string[];
  pages: ItemPage[];
  outcome?: string | null;
}
export interface Technical {
  events: RawEvent[];
  /**
   * `events` holds the newest 1,000 of these.
   */
  total: number;
}
export interface RawEvent {
  id: number;
  browserId: string;
  journeyId?: string | null;
  time: string;
  kind: string;
  site: string;
  event: {
    [k: string]: unknown;
  };
}
export interface JourneyListing {
  id: string;
  /**
   * Null for an import from a file.
   */
  browserId?: string | null;
  imported: boolean;
  /**
   * Content.
   */
  title?: string | null;
  status: "open" | "held" | "delivered" | "forgotten";
  sites: string[];
  /**
   * Content.
   */
  searches: string[];
  startedAt: string;
  /**
   * The last event's time. Null once forgotten, as is all but the start.
   */
  endedAt?: string | null;
  /**
   * Null until it is finalised.
   */
  outcome?: ("ordered" | "sent_form" | "sent_message" | "read" | "left") | null;
  stepCount: number;
  activeMs: number;
  /**
   * False once its detail has expired or was cleared.
   */
  inTrace: boolean;
}
export interface JourneyPage {
  journeys: JourneyListing[];
  nextCursor?: string | null;
  withheld: boolean;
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
export interface KeyPatch {
  name?: string | null;
  showsApprovals?: boolean | null;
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
export interface LessonChange {
  /**
   * The one that the person read. If the lesson has changed since, nothing is done.
   */
  version?: number | null;
  accepted?: boolean | null;
  kind?: string | null;
  title?: string | null;
  gist?: string | null;
  body?: string | null;
  trigger?: string | null;
  tags?: string[] | null;
}
export interface LessonImport {
  /**
   * As `GET /v1/lessons/export` gives them.
   */
  lessons: unknown[];
  /**
   * Otherwise they are held until the person accepts each.
   */
  accept?: boolean;
}
export interface LessonPage {
  lessons: LessonView[];
  nextCursor?: string | null;
}
export interface LessonView {
  version: number;
  kind: "fast-path" | "recipe" | "fix" | "dead-end" | "auth" | "landmark" | "fact";
  title: string;
  gist: string;
  body?: string | null;
  trigger?: string | null;
  origin: "agent" | "inferred" | "person";
  updatedAt: string;
  id: string;
  site: string;
  tags: string[];
  author?: string | null;
  status: "served" | "held" | "retired";
  accepted: boolean;
  trust: number;
  worked: number;
  failed: number;
  note?: string | null;
  versions: LessonVersion[];
}
export interface LessonVersion {
  version: number;
  kind: "fast-path" | "recipe" | "fix" | "dead-end" | "auth" | "landmark" | "fact";
  title: string;
  gist: string;
  body?: string | null;
  trigger?: string | null;
  origin: "agent" | "inferred" | "person";
  updatedAt: string;
}
export interface LessonsImported {
  imported: number;
  held: number;
  /**
   * A lesson with that title was here, and stays as it is.
   */
  alreadyKnown: number;
  rejected: RejectedLesson[];
}
export interface RejectedLesson {
  index: number;
  reason: string;
}
export interface Link {
  link: string;
  purpose: "sign_in" | "invitation" | "recovery";
  expiresAt: string;
}
export interface LinkPreview {
  purpose: "sign_in" | "invitation" | "recovery";
  memberId: string;
  alone: boolean;
  memberName: string;
  organisationName: string;
  role: "owner" | "admin" | "developer" | "viewer";
}
export interface LinkRequest {
  token: string;
}
export interface Member {
  id: string;
  name: string;
  role: "owner" | "admin" | "developer" | "viewer";
  passkeys: number;
  /**
   * Their own.
   */
  collections: string[];
  /**
   * The last time. None while an invitation is open.
   */
  signedInAt?: string | null;
  /**
   * The command line acts as this member, who stays an owner.
   */
  runsHub: boolean;
}
export interface MemberPatch {
  name?: string | null;
  role?: ("owner" | "admin" | "developer" | "viewer") | null;
}
export interface MemberRequest {
  name: string;
  role: "owner" | "admin" | "developer" | "viewer";
  /**
   * The name for their own collection. Default: made from their name.
   */
  collection?: string | null;
}
export interface MembersAnswer {
  members: Member[];
}
export interface MemorySettings {
  /**
   * Journeys are held back from memory and the webhook meanwhile.
   */
  deliveriesPaused: boolean;
  /**
   * Where finished items and forgettings are posted.
   */
  webhookUrl?: string | null;
  /**
   * Signs each post. The hub makes one when `webhookUrl` is set without it.
   */
  webhookSecret?: string | null;
}
export interface MemorySettingsPatch {
  /**
   * Journeys are held back from memory and the webhook meanwhile.
   */
  deliveriesPaused?: boolean;
  /**
   * Where finished items and forgettings are posted.
   */
  webhookUrl?: string | null;
  /**
   * Signs each post. The hub makes one when `webhookUrl` is set without it.
   */
  webhookSecret?: string | null;
}
export interface MemoryStatus {
  model: ModelStatus;
  items: number;
  /**
   * Items that the model has yet to read.
   */
  withoutMeaning: number;
}
export interface ModelStatus {
  name?: string | null;
  state: "off" | "unused" | "fetching" | "loading" | "ready" | "unavailable";
  reason?: string | null;
  fetchedBytes?: number | null;
  totalBytes?: number | null;
}
/**
 * A field that is left out stays, and `null` clears it. Another `url` drops the key.
 */
export interface ModelChange {
  model?: string | null;
  url?: string | null;
  provider?: ("anthropic" | "openai") | null;
  key?: string | null;
}
export interface ModelList {
  /**
   * The one that is set comes first.
   */
  models: string[];
  /**
   * Why the server's own list is missing.
   */
  problem?: ChatFault | null;
}
export interface ModelSettings {
  configured: boolean;
  model?: string | null;
  url?: string | null;
  /**
   * Absent where the hub finds it out.
   */
  provider?: ("anthropic" | "openai") | null;
  hasKey: boolean;
  source?: ("console" | "environment") | null;
  /**
   * How to set a model, where there is none.
   */
  help?: string | null;
}
export interface NameRequest {
  name: string;
}
export interface NewChat {
  /**
   * By default, the start of the first message.
   */
  title?: string | null;
}
export interface NewItem {
  source: string;
  /**
   * ISO 8601, or seconds or milliseconds since 1970.
   */
  time: string | number;
  title: string;
  text?: string;
  url?: string | null;
  /**
   * A folder name to filter by, such as `mail/Sent`.
   */
  namespace?: string | null;
  /**
   * What the source knows it by. Without one, an item counts as the same when all its fields are.
   */
  key?: string | null;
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
export interface NewLesson {
  kind: "fast-path" | "recipe" | "fix" | "dead-end" | "auth" | "landmark" | "fact";
  title: string;
  gist: string;
  body?: string | null;
  trigger?: string | null;
  tags?: string[] | null;
  url: string;
}
export interface NewMessage {
  /**
   * After a pause, `Keep going` and `Until done` take the paused answer up where it stopped.
   */
  text: string;
  /**
   * The id of one of the caller's browser sessions. Without it, the assistant has no browser.
   */
  browser?: string | null;
  /**
   * Another model of the same server, for this answer.
   */
  model?: string | null;
  context?: PageContext | null;
  /**
   * Shown with this message. By default, the files that were attached since the last one.
   */
  fileIds?: string[] | null;
  /**
   * This answer does not pause.
   */
  untilDone?: boolean | null;
}
export interface NewOrganisation {
  id: string;
  name: string;
  /**
   * Whether apps may connect by OAuth.
   */
  appSignIn: boolean;
  /**
   * Whether browser sessions may be opened, and so whether the assistant may use a browser.
   */
  assistantBrowsing: boolean;
  /**
   * Shown once. It reaches every collection of the new organisation, until `link` is used.
   */
  adminKey: string;
  /**
   * Signs its first owner in, once.
   */
  link: string;
}
export interface NewSession {
  label?: string | null;
}
export interface Organisation {
  id: string;
  name: string;
  /**
   * Whether apps may connect by OAuth.
   */
  appSignIn: boolean;
  /**
   * Whether browser sessions may be opened, and so whether the assistant may use a browser.
   */
  assistantBrowsing: boolean;
}
export interface OrganisationPatch {
  name?: string | null;
  appSignIn?: boolean | null;
  assistantBrowsing?: boolean | null;
}
export interface OrganisationsAnswer {
  organisations: Organisation[];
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
  extension: "agent" | "memory";
  /**
   * Random, lasting and the same for both extensions, so that a profile is always one browser.
   */
  profileId: string;
  name: string;
  wire: number;
}
export interface PairingCode {
  code: string;
  expiresAt: string;
}
export interface PanelCode {
  /**
   * For `/token`.
   */
  code: string;
}
export interface PanelSignIn {
  clientId: string;
  redirectUri: string;
  codeChallenge: string;
}
export interface Param {
  name: string;
  type: "string" | "number" | "integer" | "boolean";
  description?: string | null;
  default?: string | null;
  /**
   * With false, a query's or a body's field that it stands for is left out when it is not given.
   */
  required?: boolean | null;
}
export interface Passkey {
  id: string;
  name: string;
  createdAt: string;
  lastUsedAt?: string | null;
}
export interface PasskeyRequest {
  credential: {
    [k: string]: unknown;
  };
  name?: string | null;
}
export interface PasskeysAnswer {
  passkeys: Passkey[];
}
export interface PastVisit {
  url: string;
  /**
   * ISO 8601, or seconds, milliseconds or microseconds since 1970.
   */
  time: string | number;
  title?: string | null;
  text?: string | null;
  /**
   * The address of the page that led to it.
   */
  opener?: string | null;
}
export interface PastVisits {
  visits: PastVisit[];
  /**
   * For a part of a larger import: answer once the visits can be found by their words.
   */
  meaningLater?: boolean;
}
export interface ProcedureChange {
  description?: string | null;
  params?:
    | {
        [k: string]: unknown;
      }[]
    | null;
  steps?:
    | {
        [k: string]: unknown;
      }[]
    | null;
  expects?:
    | {
        [k: string]: unknown;
      }[]
    | null;
}
export interface ProcedureStep {
  name: string;
  arguments: {
    [k: string]: unknown;
  };
  /**
   * It is left out where its element is not there, as a banner may not be.
   */
  optional?: boolean | null;
}
export interface ProcedureView {
  name: string;
  site: string;
  description: string;
  params: Param[];
  steps: ProcedureStep[];
  expects: {
    [k: string]: unknown;
  }[];
  author?: string | null;
  status: "unverified" | "verified" | "broken";
  successes: number;
  failures: number;
  failedStep?: number | null;
  lastRunAt?: string | null;
}
export interface ProceduresAnswer {
  procedures: ProcedureView[];
}
export interface Project {
  id: string;
  name: string;
  organisationId: string;
}
export interface ProjectRequest {
  name: string;
  /**
   * If given, the caller's own.
   */
  organisationId?: string | null;
}
export interface ProjectsAnswer {
  projects: Project[];
}
export interface ProviderState {
  online: boolean;
  stopped: boolean;
}
export interface Renaming {
  name: string;
}
export interface ReportTaken {
  id: string;
  ok: boolean;
  /**
   * Its caller had stopped waiting. The result settled the journal.
   */
  late: boolean;
}
export interface RunAnswer {
  ok: boolean;
  data?: {
    [k: string]: unknown;
  } | null;
  error?: Failure | null;
  verification: "passed" | "failed" | "not_run" | "inconclusive";
  /**
   * Like every empty field, it is left out where it holds nothing.
   */
  metadata?: Metadata | null;
  image?: Image | null;
  /**
   * What the executor reported, redacted. From a side panel, the same as `data`.
   */
  result?: {
    [k: string]: unknown;
  };
}
export interface RunRequest {
  tool: string;
  args?: {
    [k: string]: unknown;
  } | null;
}
export interface Session {
  member: Member;
  organisation: Organisation;
  /**
   * One member with one project and one collection, who needs none of these words.
   */
  alone: boolean;
  /**
   * Whether they may create organisations.
   */
  mayFound: boolean;
  /**
   * The one that a request reaches when it names none.
   */
  collection: string;
  collections: CollectionListing[];
}
export interface SettleRequest {
  resolution: "happened" | "did_not_happen" | "unsure";
}
export interface SharedLesson {
  site: string;
  kind: "fast-path" | "recipe" | "fix" | "dead-end" | "auth" | "landmark" | "fact";
  title: string;
  gist: string;
  body?: string | null;
  trigger?: string | null;
  tags?: string[] | null;
  origin?: ("agent" | "inferred" | "person") | null;
}
export interface SharedLessons {
  lessons: SharedLesson[];
}
export interface SignInRequest {
  /**
   * From a one-time link.
   */
  token?: string | null;
  /**
   * A passkey's answer to a challenge.
   */
  credential?: {
    [k: string]: unknown;
  } | null;
}
export interface SiteCounts {
  site: string;
  lessons: number;
  held: number;
  endpoints: number;
  procedures: number;
}
export interface SiteDecision {
  cursor: string;
  time: string;
  site: string;
  what: string;
  about: string;
}
export interface SiteDecisions {
  decisions: SiteDecision[];
}
export interface SiteList {
  sites: SiteCounts[];
  learning: boolean;
}
export interface Stats {
  by: "day" | "site" | "kind" | "side";
  rows: StatsRow[];
}
export interface StatsRow {
  /**
   * The day, site, kind of removal or side.
   */
  key: string;
  removals: number;
  /**
   * 0 by `kind` and by `side`.
   */
  activeMs: number;
  /**
   * By `kind` and by `side`, those with such a removal.
   */
  journeys: number;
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
export interface Trace {
  days: TraceDay[];
  /**
   * For owners and admins: the events that joined no journey.
   */
  technical?: Technical | null;
  withheld: boolean;
}
export interface TraceDay {
  /**
   * Such as 2026-03-01, in the zone that was asked for.
   */
  day: string;
  /**
   * Removals, by kind.
   */
  totals: {
    [k: string]: number;
  };
  activeMs: number;
  journeyCount: number;
  /**
   * The newest, up to `limit`.
   */
  journeys: JourneyListing[];
}
export interface Vitals {
  ok: boolean;
  problem?: string | null;
}
export interface WholeChat {
  id: string;
  title: string;
  createdAt: string;
  updatedAt: string;
  answering: boolean;
  messages: ChatMessage[];
  files: ChatFile[];
  /**
   * Those that wait.
   */
  approvals: Approval[];
}
export interface WholeItem {
  item: MemoryItem;
}
