// A tab's requests: which are under way, and which of them an action set off.

import type { Protocol } from "devtools-protocol";
import { siteOf } from "../../../shared/privacy/sites";
import type { DebuggerEvent } from "./session";

export interface Exchange {
  method: string;
  url: string;
  type: string;
  at: number;
  /** A poll or telemetry: the page would have sent it anyway, or it changes nothing for the person. */
  routine: boolean;
  /** It looks routine, so it is no result; but it came with a high-risk action, and may be its effect. */
  suspect?: boolean;
  done: boolean;
  /** A small response has come. Its end is reported late if the page never reads it. */
  arrived?: boolean;
  status?: number;
  error?: string;
  /** The site answered, and the error is only that the page may not read it. */
  unreadable?: boolean;
  /** When to stop waiting for a body that the page never reads: such a request never finishes. */
  patience?: ReturnType<typeof setTimeout>;
}

const MOST = 300;
const SMALL_BYTES = 16_000;
const AWAITED = /^(XHR|Fetch|Document|Script|Stylesheet|EventSource)$/;
const TELEMETRY_HOST =
  /(^|\.)(google-analytics|googletagmanager|doubleclick|googlesyndication|segment|mixpanel|amplitude|hotjar|sentry|datadoghq|nr-data|clarity|fullstory|posthog|plausible|scorecardresearch)\.|^(analytics|telemetry|metrics|stats|rum|beacon|pixel)\./;
const TELEMETRY_PATH =
  /\/(analytics|telemetry|beacon|collect|metrics|rum|pixel|heartbeat|gen_204|matomo\.php|(track|tracking|logs?|ping|stats)(\/(events?|clicks?|views?))?\/?$)([/.]|$)/i;
/** Such an address may also be an app's own, so it takes a second sign, from the hooks in the page. */
const EVENT_LOG = /\/(events?|clicks|interactions?|activity|ingest|capture|e|ev|evt|t)(\/batch)?\/?$/i;
const UNREADABLE = /^(?!Preflight).*(AllowOrigin|WildcardOrigin|AllowCredentials)/;
const HEARTBEAT = /^(\d|.{0,20}\b(ping|pong|heartbeat|keep-?alive)\b.{0,60})$/is;

export function isTelemetry(url: string): boolean {
  const { hostname = "", pathname = "" } = URL.parse(url) ?? {};
  return TELEMETRY_HOST.test(hostname) || TELEMETRY_PATH.test(pathname);
}

const shapeOf = (method: string, url: string) => `${method} ${url.replace(/\d+/g, "0")}`;

export class Traffic {
  /** While true, requests are the action's until shown otherwise. */
  acting = false;
  /** That action is high risk. */
  grave = false;
  lastSocketMessage = 0;
  readonly failures: Exchange[] = [];
  #exchanges = new Map<string, Exchange>();
  /** How often each kind of request went out with no action under way. */
  #idle = new Map<string, number>();
  #main?: { id: string; url: string };
  #followed?: string;

  constructor(private readonly onChange: () => void) {}

  since(time: number): Exchange[] {
    return [...this.#exchanges.values()].filter(({ at, routine }) => at >= time && !routine);
  }

  awaitsPicture(time: number): boolean {
    return [...this.#exchanges.values()].some(
      ({ at, type, done }) => at >= time && type === "Image" && !done,
    );
  }

  /** All that may be an action's effect. */
  weighty(time: number): Exchange[] {
    return [...this.#exchanges.values()].filter(
      ({ at, routine, suspect }) => at >= time && (!routine || suspect),
    );
  }

  /** Stands for the first request of a window that the page opened, which no debugger sees. Returns its end. */
  expectUnseen(url: string): () => void {
    const [id, at] = [`window ${url}`, performance.now()];
    this.#exchanges.set(id, {
      method: "OTHER",
      url,
      type: "Document",
      at,
      routine: true,
      suspect: true,
      done: false,
    });
    this.onChange();
    return () => {
      this.#exchanges.delete(id);
      this.onChange();
    };
  }

  /**
   * No hook tells why a worker sends a request, so that is never a result, though it may be evidence.
   * The request for a worker's own script has no loader, and its end may never be told.
   */
  note({ method, params }: DebuggerEvent, byWorker = false): void {
    if (method === "Network.requestWillBeSent") this.#begin(params, byWorker || params.loaderId === "");
    else if (method === "Page.frameNavigated" && !params.frame.parentId) this.#main = params.frame;
    else if (
      method === "Page.frameRequestedNavigation" &&
      /^(anchorClick|formSubmission)/.test(params.reason)
    ) {
      this.#followed = params.frameId;
    } else if (method === "Network.webSocketFrameSent" && !HEARTBEAT.test(params.response.payloadData)) {
      this.lastSocketMessage = performance.now();
    }
    const exchange =
      params && "requestId" in params ? this.#exchanges.get(params.requestId as string) : undefined;
    if (!exchange) return;
    if (method === "Network.responseReceived") this.#answered(exchange, params.response);
    else if (method === "Network.dataReceived") clearTimeout(exchange.patience);
    else if (method === "Network.loadingFinished") this.#finish(exchange);
    else if (method === "Network.loadingFailed") {
      if (exchange.status === undefined) exchange.error = params.errorText;
      exchange.unreadable = UNREADABLE.test(params.corsErrorStatus?.corsError ?? "");
      if (!params.canceled) this.#fail(exchange);
      this.#finish(exchange);
    }
  }

  /** A document that is replaced takes its requests along, and reports no end for some. */
  abandonAll(): void {
    for (const exchange of this.#exchanges.values()) exchange.done = true;
    this.#idle.clear();
  }

  #begin(
    {
      requestId,
      request,
      type = "Other",
      initiator,
      frameId,
      redirectResponse,
    }: Protocol.Network.RequestWillBeSentEvent,
    byWorker: boolean,
  ) {
    const redirected = this.#exchanges.get(requestId);
    if (redirected) redirected.status ??= redirectResponse?.status;
    if (redirected || !/^https?:/.test(request.url)) return;
    const shape = shapeOf(request.method, request.url);
    // The hooks in the page send a request through a function whose name says whose doing it is.
    const sender = initiator.stack?.callFrames[0]?.functionName;
    const habit = !/^pillion(Input|Aside)$/.test(sender ?? "") && (this.#idle.get(shape) ?? 0) >= 2;
    const counts = sender === "pillionAside" && EVENT_LOG.test(URL.parse(request.url)?.pathname ?? "");
    const routine =
      byWorker ||
      !AWAITED.test(type) ||
      (type === "Document"
        ? this.#isAdvert(frameId, request)
        : habit || counts || sender === "pillionRoutine" || isTelemetry(request.url));
    if (!this.acting && !routine && this.#idle.size < MOST)
      this.#idle.set(shape, (this.#idle.get(shape) ?? 0) + 1);
    const { method, url } = request;
    const ownSite = siteOf(url) === siteOf(this.#main?.url ?? url);
    const suspect =
      routine && this.grave && method !== "GET" && ownSite && !habit && sender !== "pillionRoutine";
    this.#exchanges.set(requestId, {
      method,
      url,
      type,
      at: performance.now(),
      routine,
      suspect,
      done: false,
    });
    if (this.#exchanges.size > MOST) {
      const spare =
        [...this.#exchanges].find(([, kept]) => kept.routine && !kept.suspect) ?? [...this.#exchanges][0];
      this.#exchanges.delete(spare?.[0] ?? "");
    }
    if (!routine || suspect) this.onChange();
  }

  /** Another site's frame that loads by itself, and not for a link or a form. */
  #isAdvert(frameId: string | undefined, { url }: Protocol.Network.Request): boolean {
    const main = this.#main;
    return !!main && frameId !== main.id && frameId !== this.#followed && siteOf(url) !== siteOf(main.url);
  }

  #answered(exchange: Exchange, { status, mimeType, headers }: Protocol.Network.Response): void {
    if (exchange.status === undefined || exchange.type !== "Document") exchange.status = status;
    if (status >= 400) this.#fail(exchange);
    const length = Number(headers["content-length"] ?? headers["Content-Length"] ?? Infinity);
    exchange.arrived = length < SMALL_BYTES;
    // A stream stays open for good, and a frame's document ends in another session.
    if (mimeType === "text/event-stream" || status === 204 || length === 0) this.#finish(exchange);
    else exchange.patience = setTimeout(() => this.#finish(exchange), exchange.arrived ? 10 : 300);
  }

  #fail(exchange: Exchange): void {
    this.failures.splice(0, this.failures.push(exchange) - 30);
  }

  #finish(exchange: Exchange): void {
    clearTimeout(exchange.patience);
    exchange.done = true;
    if (!exchange.routine || exchange.suspect) this.onChange();
  }
}
