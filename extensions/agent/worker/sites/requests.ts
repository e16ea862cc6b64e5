// Tells the hub which endpoints agents' own tabs call. Events are only kept as they come: the work is
// done a moment later, when no answer waits for it.

import type { Protocol } from "devtools-protocol";
import type { SeenRequest } from "../../../shared/wire";
import type { Call } from "../call";
import { isRouteWord } from "../effects/path-shape";
import { link, report } from "../link";
import { ownedTab } from "../ownership";
import { isWeb, ruleOnSite } from "../policy";
import { ignore } from "../signal";
import { run, type Task } from "../store";
import type { DebuggerEvent } from "../tab/session";
import type { Tab } from "../tab/tab";
import { isTelemetry } from "../tab/traffic";
import { scrub } from "../typed-secrets";
import { carried, recordNamesIn, valuesOf } from "./carrying";
import { type Sent, shapesOf, withoutQuery } from "./request-shape";
import { noteSignIn } from "./sign-in";

const DELAY_MS = 100;
const MOST_REQUESTS = 1000;
const MOST_BODIES = 20;
const MOST_RECORD_NAMES = 5000;
/** A poll's body is read no more often than this. */
const MOST_READINGS = 3;
const LARGEST_BODY = 500_000;

interface Seen {
  sent: Sent;
  page: string;
  isDocument: boolean;
  response?: Pick<Protocol.Network.Response, "status" | "mimeType">;
}

class Watch {
  /** The latest in the tab, whose rules say which pages are open to its agent. */
  call?: Call;
  readonly underWay = new Map<string, Seen>();
  answered: Seen[] = [];
  bodies: { seen: Seen; body: string; values?: string[] }[] = [];
  shown: string[] = [];
  readonly readings = new Map<string, number>();
  readonly credited = new Set<string>();
  readonly recordNames = new Set<string>();
}

const watches = new WeakMap<Tab, Watch>();
const due = new Map<Tab, Watch>();
let timer: ReturnType<typeof setTimeout> | undefined;
let lastTask: Task | undefined;

function watchOf(tab: Tab): Watch {
  if (!watches.has(tab)) watches.set(tab, new Watch());
  return watches.get(tab) as Watch;
}

function soon(tab: Tab): void {
  due.set(tab, watchOf(tab));
  timer ??= setTimeout(tellHub, DELAY_MS);
}

const isJson = ({ response }: Seen) => /json/.test(response?.mimeType ?? "");
const keyOf = ({ sent }: Seen) =>
  sent.url.replace(/\?.*/, "").replace(/\d+/g, "0") +
  (/(?:query\s+|"operationName":\s*")\w+/.exec(sent.postData ?? "") ?? "");

export function noteRequest(tab: Tab, { method, params }: DebuggerEvent, sessionId?: string): void {
  // A frame with a session of its own is another site's.
  if (sessionId) return;
  if (method === "Network.requestWillBeSent") begin(tab, params);
  else if (method === "Network.responseReceived") answer(tab, params.requestId, params.response);
  else if (method === "Network.loadingFinished") finish(tab, params);
  else if (method === "Network.loadingFailed") watches.get(tab)?.underWay.delete(params.requestId);
}

function begin(tab: Tab, event: Protocol.Network.RequestWillBeSentEvent): void {
  const { requestId, request: sent, type = "", redirectResponse, documentURL } = event;
  if (!/^(XHR|Fetch|Document)$/.test(type) || !isWeb(sent.url)) return;
  if (redirectResponse) answer(tab, requestId, redirectResponse);
  const { underWay } = watchOf(tab);
  const isDocument = type === "Document";
  const page = isDocument ? (tab.document?.url ?? sent.url) : documentURL;
  const ours = tab.acting?.command.tool === "domain_fetch";
  if (!isDocument && !ours) noteSignIn(tab, page, sent);
  const learns = link.settings?.learnSites && !run.handedOver.includes(tab.id) && !ours;
  underWay.delete(requestId);
  if (underWay.size >= MOST_REQUESTS) underWay.clear();
  if (learns)
    underWay.set(requestId, {
      sent,
      page: isWeb(page) && !(isDocument && sent.method === "GET") ? page : sent.url,
      isDocument,
    });
}

function answer(tab: Tab, requestId: string, { status, mimeType }: Protocol.Network.Response): void {
  const watch = watches.get(tab);
  const seen = watch?.underWay.get(requestId);
  if (!watch || !seen) return;
  seen.response = { status, mimeType };
  // A page that was merely opened is no endpoint.
  if (seen.isDocument && seen.sent.method === "GET" && !isJson(seen)) return;
  watch.call = tab.acting ?? watch.call;
  if (watch.answered.length < MOST_REQUESTS) watch.answered.push(seen);
  soon(tab);
}

/** The body is asked for at once, since the next document takes it away. */
function finish(tab: Tab, { requestId, encodedDataLength }: Protocol.Network.LoadingFinishedEvent): void {
  const watch = watches.get(tab);
  const seen = watch?.underWay.get(requestId);
  watch?.underWay.delete(requestId);
  if (!watch || !seen || seen.response?.status !== 200 || !isJson(seen) || encodedDataLength > LARGEST_BODY)
    return;
  if (seen.sent.method !== "GET" && !/"query"\s*:/.test(seen.sent.postData ?? "")) return;
  const key = keyOf(seen);
  const readings = watch.readings.get(key) ?? 0;
  if (readings >= MOST_READINGS || watch.readings.size >= MOST_REQUESTS || watch.credited.has(key)) return;
  watch.readings.set(key, readings + 1);
  tab.session.send("Network.getResponseBody", { requestId }).then(({ body }) => {
    watch.bodies = [...watch.bodies.slice(1 - MOST_BODIES), { seen, body }];
    if (watch.recordNames.size < MOST_RECORD_NAMES)
      for (const name of recordNamesIn(body)) if (!isRouteWord(name)) watch.recordNames.add(name);
  }, ignore);
}

export function noteAnswer(call: Call, learns: boolean): void {
  // What an earlier task learned must reach the hub before this one's answer, and so its brief.
  if (call.task !== lastTask) tellHub();
  lastTask = call.task;
  const tab = learns ? ownedTab(call.tabId as number) : undefined;
  if (!tab) return;
  const watch = watchOf(tab);
  watch.call = call;
  // The next call may fetch what this one has just shown to be there.
  if (watch.answered.some((seen) => seen.sent.method === "GET")) tellHub();
  if (watch.readings.size === watch.credited.size) return;
  const { outline, markdown, changes, actual, matches } = call.data;
  const text = outline ?? markdown ?? changes ?? actual ?? JSON.stringify(matches);
  if (typeof text !== "string") return;
  watch.shown = [...watch.shown.slice(-20), text];
  // A request that carried nothing may carry something once the agent has done more.
  for (const key of watch.readings.keys()) watch.readings.set(key, Math.min(watch.readings.get(key) ?? 0, 2));
  soon(tab);
}

function carriers(watch: Watch): Seen[] {
  const shown = watch.shown.splice(0).join("\n");
  const found: Seen[] = [];
  for (const read of shown ? watch.bodies : []) {
    const { seen } = read;
    const query = [...new URL(seen.sent.url).searchParams.values()].join(" ");
    read.values ??= valuesOf(read.body, `${seen.sent.url} ${query} ${seen.sent.postData ?? ""}`);
    read.body = "";
    if (watch.credited.has(keyOf(seen)) || !carried(read.values, shown)) continue;
    watch.credited.add(keyOf(seen));
    found.push(seen);
  }
  watch.bodies = watch.bodies.filter(({ seen }) => !watch.credited.has(keyOf(seen)));
  return found;
}

function told(tab: Tab, call: Call, seen: Seen, isCarrier: boolean): SeenRequest[] {
  const { sent, page, response } = seen;
  const pageClass = tab.document?.url === page ? tab.pageClass : undefined;
  const isOpen = (url: string) => ruleOnSite(call.rules, url, pageClass).verdict === "allow";
  if (!isOpen(page) || isTelemetry(sent.url) || sent.method === "OPTIONS") return [];
  const news = { status: response?.status, contentType: response?.mimeType.slice(0, 100) };
  // The hub takes a number for an id.
  const nameless = (url: string) =>
    url.replace(/(?<=[^/]\/)[\w.-]+(?=\/|$)/g, (part) => (watchOf(tab).recordNames.has(part) ? "0" : part));
  return shapesOf(sent).map((shape) =>
    scrub(call.task, {
      ...shape,
      ...news,
      url: nameless(shape.url),
      page: nameless(withoutQuery(page)),
      count: isCarrier ? 0 : 1,
      carried: isCarrier,
    }),
  );
}

function tellHub(): void {
  clearTimeout(timer);
  timer = undefined;
  const requests = [...due].flatMap(([tab, watch]) => {
    const { call } = watch;
    if (!call) return [];
    return [
      ...watch.answered.splice(0).flatMap((seen) => told(tab, call, seen, false)),
      ...carriers(watch).flatMap((seen) => told(tab, call, seen, true)),
    ];
  });
  due.clear();
  if (requests.length > 0) report({ type: "observed", requests });
}
