// Every document that a tab asks for waits here, at each redirect too. While an agent's call is
// under way the site rules decide, before the request leaves; a response that is a file is held back.

import type { Protocol } from "devtools-protocol";
import { redactUrl } from "../../../shared/privacy/redaction";
import { rateAddress } from "../../../shared/privacy/wording";
import type { Call } from "../call";
import { refuseRepeatedStep } from "../effects/repeats";
import { guardOnward } from "../outflow";
import { admit, permit } from "../permission";
import { isWeb, ruleOnSite } from "../policy";
import { Refusal } from "../refusal";
import { ignore } from "../signal";
import { type Download, fileName, isFile, readBody } from "./downloads";
import type { Tab } from "./tab";

type Paused = Protocol.Fetch.RequestPausedEvent;

export async function passGate(tab: Tab, paused: Paused): Promise<void> {
  if (tab.acting) tab.atGate.add(paused.requestId);
  await judge(tab, paused).finally(() => tab.atGate.delete(paused.requestId));
}

/** The browser sends every request that still waits when the debugger leaves. */
export async function turnBack(tab: Tab): Promise<void> {
  await Promise.all([...tab.atGate].map((requestId) => abort(tab, { requestId })));
}

async function judge(tab: Tab, paused: Paused): Promise<void> {
  const { requestId, responseStatusCode, responseErrorReason } = paused;
  const { url } = paused.request;
  const call = tab.acting;
  const isResponse = responseStatusCode !== undefined || responseErrorReason !== undefined;
  const isMain = paused.frameId === tab.session.mainFrame;
  // The frames that a new page brings are its own doing, like its pictures.
  const isCaused = isMain || tab.loading.committedAt < tab.actingSince;
  const risk = call?.risk;
  const posts = call && isCaused && !isResponse && paused.request.method !== "GET";
  if (posts && isMain && tab.loading.reloading && !tab.loading.mayRepost)
    return holdRepost(tab, call, paused);
  try {
    if (call && isCaused && !isResponse) await checkRequest(call, paused, isMain, tab.importing);
    if (posts) await refuseRepeatedStep(call, url, [{ url, what: "post" }]);
    if (call && isResponse && isWanted(paused, isMain, tab.importing)) await holdBack(tab, paused);
    else
      return await tab.session.send("Fetch.continueRequest", {
        requestId,
        interceptResponse: !!call && !isResponse,
      });
  } catch (error) {
    if (!(error instanceof Refusal)) return;
    // The request was held back, so there is no doubt about it, and its risk was never taken.
    if (call?.verification === "inconclusive" && risk && risk !== "high")
      Object.assign(call, { risk, verification: "failed" });
    call?.end(error);
  }
  await abort(tab, paused);
}

/** An aborted navigation leaves the tab on the page that it had. */
async function abort(tab: Tab, { requestId }: Pick<Paused, "requestId">): Promise<void> {
  await tab.session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(ignore);
}

/** Only its request shows that a reload sends a form, if the page came while no debugger was there. */
async function holdRepost(tab: Tab, call: Call, paused: Paused): Promise<void> {
  if (call.command.tool !== "browser_navigate") {
    if (call.risk !== "high") call.verification = "failed";
    const message =
      "The page's reload would send its form again, and was held back. Only browser_navigate may.";
    call.end(new Refusal("VERIFICATION_FAILED", message));
  }
  await abort(tab, paused);
  tab.loading.posted = true;
  tab.loading.abort();
}

async function checkRequest(
  call: Call,
  { request, redirectedRequestId }: Paused,
  isMain: boolean,
  importing: boolean,
): Promise<void> {
  const { url } = request;
  if (!isWeb(url)) return;
  const ruling = ruleOnSite(call.rules, url);
  if (isMain && (ruling.verdict !== "block" || ruling.sensitive))
    await guardOnward(call, url, request.hasPostData);
  // A payment or sign-in that passes through a bank must load, so that the person can take over.
  if (ruling.verdict === "block" && ruling.sensitive && !importing) return;
  // Pages embed other sites freely, and such a frame is closed to the agent anyway.
  if (isMain || (ruling.verdict === "block" && ruling.setting !== "sites")) await admit(call, url);
  // A script can post a form from any control, or from none.
  if (call.rules.assistant && isMain && request.method !== "GET" && call.risk !== "high") {
    const what = `send a form to ${redactUrl(url).slice(0, 300)}`;
    await permit(call, {
      url,
      risk: "high",
      reason: "it sends a form",
      what,
      marks: [{ url, what: "post" }],
    });
  }
  if (!redirectedRequestId || call.risk !== "low") return;
  const { risk, reason } = rateAddress(url);
  if (risk === "high")
    await permit(call, { url, risk, reason, what: `follow a redirect to ${redactUrl(url)}` });
}

const header = ({ responseHeaders }: Paused, name: string): string =>
  responseHeaders?.find((entry) => entry.name.toLowerCase() === name)?.value ?? "";

function isWanted(paused: Paused, isMain: boolean, importing: boolean): boolean {
  if (paused.responseStatusCode !== 200) return false;
  const [type, disposition] = [header(paused, "content-type"), header(paused, "content-disposition")];
  return isMain ? importing || isFile(type, disposition) : /^attachment/i.test(disposition);
}

async function holdBack(tab: Tab, paused: Paused): Promise<void> {
  const { url } = paused.request;
  const type = header(paused, "content-type");
  const body = readBody(tab.session, paused.requestId, Number(header(paused, "content-length")), type);
  const download: Download = { url, name: fileName(header(paused, "content-disposition"), url), body };
  tab.noteDownload(download);
  tab.loading.abort();
  await body.catch(ignore);
}
