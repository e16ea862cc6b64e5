// Generated from actors/memory/wire.py by scripts/generate. Do not edit.

export interface MemoryWire {
  toMemory: MemoryWelcome | Ack | CaptureChanged | Refused;
  fromMemory: MemoryHello | Batch;
}
export interface MemoryWelcome {
  type: "welcome";
  browserId: string;
  name: string;
  settings: CaptureSettings;
}
export interface CaptureSettings {
  /**
   * `sites`, `journeys` or `reading`. Nothing is recorded while it is `null`.
   */
  level?: "sites" | "journeys" | "reading";
  categories: Categories;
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
  browserActions: BrowserActions;
  /**
   * A time, `"resumed"` (until the person resumes) or `null`.
   */
  pausedUntil?: string;
}
/**
 * `searches`, `shopping`, `communication`, `reading` and `incognito`: each true or false.
 */
export interface Categories {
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
/**
 * `downloads` and `bookmarks`: each also needs the browser's permission.
 */
export interface BrowserActions {
  downloads: boolean;
  bookmarks: boolean;
}
/**
 * Answers each batch, once it is on the hub's disk.
 */
export interface Ack {
  type: "ack";
  /**
   * The highest id of this queue that the hub has dealt with; 0 before the first, so ids start at 1.
   */
  upTo: number;
}
export interface CaptureChanged {
  type: "settings";
  name: string;
  settings: CaptureSettings;
}
/**
 * The last frame before the hub closes the socket.
 */
export interface Refused {
  type: "refused";
  reason: "unknown_token" | "unpaired" | "too_old" | "too_new" | "replaced" | "bad_frame";
  message: string;
}
export interface MemoryHello {
  type: "hello";
  wire: number;
  token: string;
  version: string;
  /**
   * Random. It changes whenever event ids start again, as when the queue is lost.
   */
  queueId: string;
  /**
   * Such as Europe/Lisbon, for "last week" in a question.
   */
  timeZone?: string;
}
/**
 * Send the next after its `Ack`. An empty one every 20 seconds is the heartbeat and the clock.
 */
export interface Batch {
  type: "batch";
  /**
   * The hub checks each alone, and acknowledges a faulty one too, so that it cannot block the queue.
   */
  events: (
    | Visit
    | Described
    | Leave
    | ActiveTime
    | Return
    | Link
    | Click
    | Jump
    | Choice
    | Form
    | Scroll
    | Media
    | Copy
    | BrowserAction
    | Product
    | Order
    | Send
    | Withheld
  )[];
  /**
   * The browser's clock.
   */
  now: number;
  /**
   * Whether later events wait on the device. Until none does, `now` ends no journey.
   */
  more: boolean;
}
/**
 * The first event of a page.
 */
export interface Visit {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "visit";
  /**
   * `redirect` is the page's own doing, by script or refresh; `opener` is a tab that a page opened.
   */
  how: "link" | "typed" | "bookmark" | "form" | "route" | "opener" | "back" | "reload" | "redirect" | "other";
  /**
   * The page before it in this tab, or the one that opened the tab.
   */
  ledBy?: string;
  title?: string;
  /**
   * Read from the address before that was redacted. Without it, the hub reads `url`.
   */
  search?: string;
  /**
   * By servers, on the way here.
   */
  redirects?: number;
}
/**
 * Something that was left out. It never holds the value.
 */
export interface Removed {
  kind: string;
  reason: string;
  /**
   * Where it was: `url`, `title`, `excerpt` and so on.
   */
  field?: string;
  count: number;
}
/**
 * What the page turned out to hold. A later one replaces the fields that it has.
 */
export interface Described {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "page";
  title?: string;
  /**
   * At the `reading` level. The hub keeps 8,000 characters.
   */
  excerpt?: string;
  /**
   * From the page's own signs, such as a product's markup or a cart.
   */
  siteKind?: "shop" | "travel" | "jobs" | "property" | "recipes" | "communication";
}
/**
 * The tab closed, or went on to another page.
 */
export interface Leave {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "leave";
}
/**
 * Sent at least once a minute while the person is there, which keeps the journey open.
 */
export interface ActiveTime {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "time";
  /**
   * Since the page's last such event.
   */
  ms: number;
}
/**
 * The page came to the front again. If its journey has ended, this starts another.
 */
export interface Return {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "return";
  awayMs: number;
  title?: string;
}
export interface Link {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "link";
  text: string;
  site: string;
  /**
   * On a results page, from 1.
   */
  rank?: number;
}
export interface Click {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "click";
  control: "button" | "tab" | "menu" | "card" | "other";
  name: string;
}
export interface Jump {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "jump";
  heading: string;
}
export interface Choice {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "choice";
  control: "option" | "swatch" | "radio" | "box";
  option: string;
  group?: string;
  /**
   * For a box.
   */
  checked?: boolean;
}
export interface Form {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "form";
  purpose: "checkout" | "search" | "newsletter" | "review" | "contact" | "other";
  /**
   * The labels of those that were filled.
   */
  fields: string[];
  sent: boolean;
}
export interface Scroll {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "scroll";
  quarter: number;
}
export interface Media {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "media";
  action: "play" | "pause" | "end" | "seek" | "speed" | "mute" | "unmute" | "leave";
  positionMs?: number;
  speed?: number;
  /**
   * Since the page's last media event.
   */
  watchedMs?: number;
}
export interface Copy {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "copy";
  length: number;
}
export interface BrowserAction {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "browser_action";
  action: "print" | "find" | "zoom" | "download" | "bookmark";
  /**
   * 1 is 100%.
   */
  zoom?: number;
  fileType?: string;
  size?: number;
}
export interface Product {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "product";
  name: string;
  /**
   * As the page writes it, with its currency.
   */
  price?: string;
}
/**
 * The page confirms an order.
 */
export interface Order {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "order";
  items: OrderedItem[];
  total?: string;
  number?: string;
}
export interface OrderedItem {
  name: string;
  quantity?: number;
  price?: string;
}
/**
 * A message was sent on a mail or chat site.
 */
export interface Send {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "send";
}
/**
 * Carries `removals` that belong to no other event.
 */
export interface Withheld {
  /**
   * Rises with each event of a queue, by which the hub knows a repeat.
   */
  id: number;
  /**
   * When it happened; for what lasts, when it ended.
   */
  at: number;
  /**
   * Random, and new for each navigation, reload and route change.
   */
  page: string;
  /**
   * On every event, so that each is checked alone. Just the origin where only the site counts.
   */
  url: string;
  incognito?: boolean;
  removals?: Removed[];
  kind: "withheld";
}
