// A tab's requests, told and held as the debugger does it. A document's request waits until it is released.

import { toBase64 } from "../../shared/base64";
import { Refusal } from "../worker/refusal";
import { ignore } from "../worker/signal";
import { type Exchange, firefox, type RequestEventName, type Verdict } from "./browser";
import type { Navigations } from "./navigations";

export type Emit = (method: string, params: object) => void;

const TYPES: Record<string, string> = {
  main_frame: "Document",
  sub_frame: "Document",
  xmlhttprequest: "Fetch",
  script: "Script",
  stylesheet: "Stylesheet",
  image: "Image",
  beacon: "Ping",
};
const CALLED_OFF = /ABORT|NS_BINDING_|NS_ERROR_NO_CONTENT/;
const ONLY_ONCE =
  "In Firefox a file can be imported only from an address that gives it again. The person must download it.";

export class Requests {
  readonly #held = new Map<string, (verdict: Verdict) => void>();
  readonly #documents = new Map<
    string,
    { url?: string; method?: string; intercepted?: boolean; status?: number }
  >();
  readonly #bodies = new Map<string, ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>>();
  readonly #listeners: [RequestEventName, (exchange: Exchange) => unknown, string[]?][] = [
    ["onBeforeRequest", (exchange) => this.#begin(exchange), ["blocking"]],
    ["onHeadersReceived", (exchange) => this.#answered(exchange), ["blocking", "responseHeaders"]],
    ["onCompleted", (exchange) => this.#finish(exchange)],
    ["onErrorOccurred", (exchange) => this.#finish(exchange)],
  ];

  constructor(
    tabId: number,
    private readonly emit: Emit,
    private readonly navigations: Navigations,
  ) {
    const filter = { tabId, urls: ["<all_urls>"] };
    for (const [name, listener, more] of this.#listeners)
      firefox.webRequest[name].addListener(listener, filter, ...(more ? [more] : []));
  }

  /** What still waits was never let through. */
  end(): void {
    for (const requestId of [...this.#held.keys()]) this.release(requestId, { cancel: true });
    for (const requestId of [...this.#bodies.keys()]) this.drop(requestId);
    for (const [name, listener] of this.#listeners) firefox.webRequest[name].removeListener(listener);
  }

  release(requestId: string, verdict: Verdict, intercepted = false): void {
    Object.assign(this.#documents.get(requestId) ?? {}, { intercepted });
    this.#held.get(requestId)?.(verdict);
    this.#held.delete(requestId);
  }

  /** Firefox would save any file whose bytes it passes on. So the tab's request ends, and one for the bytes follows. */
  async take(requestId: string): Promise<string> {
    const { url = "", method } = this.#documents.get(requestId) ?? {};
    this.release(requestId, { cancel: true });
    this.navigations.stopped("net::ERR_ABORTED");
    if (method !== "GET") throw new Refusal("UNSUPPORTED_CONTEXT", ONLY_ONCE);
    const again = await fetch(url, { credentials: "include", redirect: "error" }).catch(ignore);
    if (again?.status !== 200 || !again.body) throw new Refusal("UNSUPPORTED_CONTEXT", ONLY_ONCE);
    this.#bodies.set(requestId, again.body.getReader());
    return requestId;
  }

  async read(requestId: string): Promise<object> {
    const part = await this.#bodies.get(requestId)?.read();
    if (!part) throw new Error("The file's transfer was called off.");
    return {
      data: await toBase64(new Blob(part.done ? [] : [part.value])),
      base64Encoded: true,
      eof: part.done,
    };
  }

  drop(requestId: string): void {
    void this.#bodies.get(requestId)?.cancel().catch(ignore);
    this.#bodies.delete(requestId);
  }

  #hold({ requestId, frameId, url, method }: Exchange, more: object): Promise<Verdict> {
    const request = { url, method, hasPostData: method !== "GET" };
    this.emit("Fetch.requestPaused", { requestId, frameId: String(frameId), request, ...more });
    return new Promise((resolve) => this.#held.set(requestId, resolve));
  }

  #begin(exchange: Exchange): Promise<Verdict> | undefined {
    const { requestId, frameId, url, method } = exchange;
    const [type = "Other", earlier] = [TYPES[exchange.type], this.#documents.get(requestId)];
    if (exchange.type === "main_frame") this.navigations.started();
    const told = { requestId, type, frameId: String(frameId), request: { url, method }, initiator: {} };
    this.emit("Network.requestWillBeSent", { ...told, redirectResponse: earlier });
    if (type !== "Document") return undefined;
    this.#documents.set(requestId, { url, method });
    return this.#hold(exchange, { redirectedRequestId: earlier && requestId });
  }

  #answered(exchange: Exchange): Promise<Verdict> | undefined {
    const { requestId, frameId, statusCode: status = 0, responseHeaders = [] } = exchange;
    const headers = Object.fromEntries(responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]));
    const document = Object.assign(this.#documents.get(requestId) ?? {}, { status });
    if (status >= 300 && status < 400 && headers.location) return undefined;
    const response = { status, headers, mimeType: headers["content-type"]?.split(";")[0] ?? "" };
    const type = TYPES[exchange.type];
    this.emit("Network.responseReceived", { requestId, frameId: String(frameId), type, response });
    if (exchange.type === "main_frame" && status === 204) this.navigations.stopped("net::ERR_ABORTED");
    return document.intercepted
      ? this.#hold(exchange, { responseStatusCode: status, responseHeaders })
      : undefined;
  }

  #finish({ requestId, type, url, error }: Exchange): void {
    this.#documents.delete(requestId);
    if (!error) {
      this.emit("Network.loadingFinished", { requestId, encodedDataLength: Infinity });
      return;
    }
    const canceled = CALLED_OFF.test(error);
    const errorText = canceled ? "net::ERR_ABORTED" : error;
    this.emit("Network.loadingFailed", { requestId, errorText, canceled });
    if (type !== "main_frame") return;
    if (!canceled) this.navigations.failed(url, errorText);
    // Unless another navigation has taken its place.
    else if (this.#documents.size === 0) this.navigations.stopped(errorText);
  }
}
