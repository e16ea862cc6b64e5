// domain_fetch: one request from a task's tab to that tab's own origin.

import { redactUrl } from "../../../shared/privacy/redaction";
import { rateAddress } from "../../../shared/privacy/wording";
import { higher } from "../../../shared/risks";
import type { Fetch } from "../../../shared/wire";
import { shownText } from "../acting/approach";
import type { Call } from "../call";
import { requestMark } from "../effects/repeats";
import { fitted } from "../looking/wording";
import { guardAddress } from "../outflow";
import { ownedTab, tabFor } from "../ownership";
import { admit, permit } from "../permission";
import { redactFile } from "../redact-file";
import { Refusal } from "../refusal";
import type { DebuggerEvent } from "../tab/session";
import type { Tab } from "../tab/tab";
import type { TabView } from "../tab/tab-view";
import { webAddress } from "../tools/navigate";
import { inTab, takeControls } from "../tools/on-tab";
import { scrub } from "../typed-secrets";
import { type Order, type Received, sendFromPage } from "./send-from-page";
import { signInOf } from "./sign-in";

const MOST_REDIRECTS = 5;
const MOST_BYTES = 200_000;
const ROOM = 8000;
const REDIRECT_NEWS_MS = 1000;
const TEXT = /^$|^text\/|json|xml|javascript|yaml/i;

function tabOn(call: Call, origin: string, named: number | undefined): Tab {
  const current = tabFor(call.task, named);
  const others = named === undefined ? call.task.tabs.flatMap((id) => ownedTab(id) ?? []) : [];
  return [current, ...others].find((tab) => URL.parse(tab.document?.url ?? "")?.origin === origin) ?? current;
}

async function redacted(call: Call, text: string, type: string, signIn: Order["headers"]): Promise<string> {
  const proofs = Object.entries(signIn).filter(
    ([name, value]) => name !== "x-requested-with" && value.length > 7,
  );
  const clean = (given: string) =>
    proofs.reduce(
      (rest, [, value]) => rest.replaceAll(value.replace(/^\w+ /, ""), "[token]"),
      scrub(call.task, given),
    );
  return (
    await redactFile(new Blob([text], { type: `${type || "text/plain"};charset=utf-8` }), "", clean)
  ).text();
}

async function allow(call: Call, { url, method, body = "", type }: Order): Promise<void> {
  await admit(call, url);
  const reads = method === "GET";
  const rated = rateAddress(url, !reads && call.risk === "high");
  const sends =
    body && ` with ${shownText(await redacted(call, body.replace(/\s+/g, " "), type, {}), false)}`;
  const what = `send ${method} ${redactUrl(url).slice(0, 300)}${sends}`;
  const risk = reads ? rated.risk : higher(rated.risk, "medium");
  await guardAddress(call, url, { what, risk });
  await permit(call, {
    url,
    risk,
    reason:
      rated.risk === "high" ? rated.reason : reads ? undefined : "it calls the site's API with your sign-in",
    typesSecret: body !== "" && (await redacted(call, body, type, {})) !== body,
    marks:
      !reads && call.risk === "high"
        ? [{ url, what: "post" }, requestMark(url)]
        : [{ url, what: reads ? "open" : `ask ${body}` }],
    what,
  });
}

/** The page may not follow a redirect, nor read where it leads. The debugger can. */
async function send(
  view: TabView,
  documentId: string,
  order: Order,
): Promise<Received & { location?: string }> {
  const { call, tab } = view;
  const ids = new Set<string>();
  const redirects = new Map<string, { status: number; location: string }>();
  const listen = ({ method, params }: DebuggerEvent) => {
    if (method === "Network.requestWillBeSent" && params.request.url === order.url) ids.add(params.requestId);
    if (method !== "Network.responseReceivedExtraInfo") return;
    const location = Object.entries(params.headers).find(([name]) => /^location$/i.test(name))?.[1];
    if (location !== undefined) redirects.set(params.requestId, { status: params.statusCode, location });
    tab.heard.fire();
  };
  const redirect = () => [...ids].map((id) => redirects.get(id)).find(Boolean);
  tab.listeners.add(listen);
  try {
    const target = { tabId: tab.id, documentIds: [documentId] };
    const args: [Order, number, number] = [order, MOST_BYTES, call.remaining()];
    const sending = call.input(() => chrome.scripting.executeScript({ target, func: sendFromPage, args }));
    const [reply] = await view.wait(
      sending.catch((error) => (error instanceof Refusal ? Promise.reject(error) : [])),
    );
    if (!reply?.result) {
      if (call.risk === "low") call.verification = "failed";
      throw new Refusal("NAVIGATION_FAILED", "The site sent no answer, or the tab left its page meanwhile.");
    }
    if (reply.result.redirected) await view.until(redirect, REDIRECT_NEWS_MS);
    return { ...reply.result, ...(reply.result.redirected && redirect()) };
  } finally {
    tab.listeners.delete(listen);
  }
}

/** Each hop is under the rules of the first. What has been posted is never posted again. */
async function follow(view: TabView, documentId: string, first: Order): Promise<[string, Received]> {
  const { call } = view;
  let order = first;
  for (let hops = 0; ; hops++) {
    const received = await send(view, documentId, order);
    if (!received.redirected) return [order.url, received];
    const next = received.location === undefined ? null : URL.parse(received.location, order.url);
    const repeats = order.method !== "GET" && received.status >= 307;
    Object.assign(call.data, { status: received.status || undefined });
    call.verification = "failed";
    if (next?.origin !== new URL(first.url).origin) {
      const message =
        "The site answered with a redirect to another origin, which domain_fetch never follows.";
      throw new Refusal("POLICY_BLOCKED", `${message} The first request was sent.`, { reason: "origin" });
    }
    next.hash = "";
    if (repeats || hops >= MOST_REDIRECTS) {
      throw new Refusal(
        "NAVIGATION_FAILED",
        `The site redirected to ${redactUrl(next.href).slice(0, 200)}, which was not followed.`,
      );
    }
    order = { ...first, url: next.href, method: "GET", body: undefined };
    await admit(call, order.url);
    const { risk } = call;
    if (risk === "high" || rateAddress(order.url).risk !== "high") continue;
    // A request that is held back leaves no doubt, and its risk was never taken.
    await allow(call, order).catch((refusal) => {
      call.risk = risk;
      throw refusal;
    });
  }
}

async function deliver(call: Call, url: string, received: Received, signIn: Order["headers"]): Promise<void> {
  const { status, type, text, cut } = received;
  // A secret that the end of what was read has halved would not be known for one.
  const whole = TEXT.test(type) ? await redacted(call, cut ? text.slice(0, -200) : text, type, signIn) : "";
  const body = fitted(whole, ROOM);
  const note = !TEXT.test(type)
    ? "The body is no text: use browser_import."
    : cut || body !== whole
      ? "The body is cut short. Ask for less, or get it all with browser_import."
      : undefined;
  delete call.data.title;
  const shown = { url: redactUrl(url).slice(0, 300), status, contentType: type, body };
  Object.assign(call.data, shown, { truncated: note && true, note });
  call.verification = status < 400 ? "passed" : "failed";
  if (status >= 400) throw new Refusal("VERIFICATION_FAILED", `The site answered ${status}: see data.body.`);
}

export async function fetchFromTab(call: Call, args: Fetch): Promise<void> {
  const address = new URL(webAddress(args.url));
  address.hash = "";
  const { origin, href: url } = address;
  call.isAt(url);
  await inTab(call, tabOn(call, origin, args.tabId), async (view) => {
    const here = async () => {
      const top = await view.top();
      if (new URL(top.url).origin === origin) return top;
      const message = `No tab of this task is on ${origin}, and domain_fetch reaches no other origin than its tab's.`;
      throw new Refusal("POLICY_BLOCKED", message, { reason: "origin" });
    };
    await here();
    const { method = "GET", body } = args;
    const type = /^\s*[[{]/.test(body ?? "") ? "application/json" : "application/x-www-form-urlencoded";
    const order: Order = { url, method, body, type, headers: signInOf(view.tab, origin) };
    await allow(call, order);
    await takeControls(view);
    const { documentId } = await here();
    view.tab.setActing(call);
    try {
      await deliver(call, ...(await follow(view, documentId, order)), order.headers);
    } finally {
      view.tab.setActing(undefined);
    }
  });
}
