// browser_import: a file, fetched with the browser's sign-in, goes to the hub.

import { toDataUrl } from "../../../shared/base64";
import { redactText } from "../../../shared/privacy/redaction";
import type { Import } from "../../../shared/wire";
import { actingOn, quoted } from "../acting/approach";
import { navigationFailed } from "../acting/arrival";
import type { Call } from "../call";
import { storeFile } from "../hub-files";
import { visibleMarkdown } from "../looking/tools";
import { openTab, ownedTab, release } from "../ownership";
import { admit, permit } from "../permission";
import { isWeb } from "../policy";
import { redactFile } from "../redact-file";
import { Refusal } from "../refusal";
import { ignore, sleep } from "../signal";
import { type Download, fileName, shownAddress } from "../tab/downloads";
import { scrub } from "../typed-secrets";
import { permitAddress, webAddress } from "./navigate";
import { onTab } from "./on-tab";
import { PRESS, pressOn } from "./pointer";

/** An export may take this long to make its file. */
const FILE_MS = 5000;

/** Fetches in a tab of its own, so that the site rules hold at each redirect and the task's page stays. */
async function fetchInTab(call: Call, url: string): Promise<Download> {
  const { current } = call.task;
  const tab = await call.race(openTab(call.task));
  try {
    await call.race(tab.session.wake());
    tab.importing = true;
    tab.setActing(call);
    const { errorText } = await call.input(() => tab.session.send("Page.navigate", { url }));
    const [download] = tab.downloads;
    if (!download) {
      call.verification = "failed";
      throw navigationFailed(errorText ?? `the server answered ${tab.loading.status}`);
    }
    await call.race(Promise.resolve(download.body));
    return download;
  } finally {
    tab.setActing(undefined);
    call.task.current = current;
    release(tab.id);
    void chrome.tabs.remove(tab.id).catch(ignore);
  }
}

/** The person's own copy is not redacted. */
async function saveToDownloads(call: Call, name: string, body: Blob): Promise<void> {
  const url = await toDataUrl(body);
  const id = await call.input(() =>
    chrome.downloads.download({ url, filename: fileName("", "", name), saveAs: false }),
  );
  for (;;) {
    const [item] = await call.race(chrome.downloads.search({ id }));
    if (item?.state === "complete") return;
    if (item?.state !== "in_progress") {
      call.verification = "failed";
      throw new Refusal(
        "VERIFICATION_FAILED",
        `The file was imported, but the browser did not save it: ${item?.error}.`,
      );
    }
    await call.race(sleep(20));
  }
}

async function deliver(call: Call, found: Download, save: boolean | undefined): Promise<void> {
  if (!found.body) await admit(call, found.url);
  const { body: bytes, name: served } = found.body ? found : await fetchInTab(call, found.url);
  const body = await call.race(bytes as Promise<Blob>);
  const name = redactText(found.name || served);
  const redacted = await redactFile(body, name, (text) => scrub(call.task, text));
  Object.assign(call.data, await storeFile(call, name, redacted));
  if (save) await saveToDownloads(call, name, body);
  call.verification = "passed";
}

async function byAddress(call: Call, given: string, save: boolean | undefined): Promise<void> {
  // A download that an action held back is not asked for again: that might make a second one.
  const held = call.task.tabs
    .flatMap((id) => ownedTab(id)?.downloads ?? [])
    .findLast((download) => download.url === given || shownAddress(download) === given);
  const url = held?.url ?? webAddress(given);
  const home = url.replace(/^blob:/, "");
  if (!isWeb(home)) throw new Refusal("INVALID_ARGUMENT", "url must be a whole http or https address.");
  await permitAddress(call, home, "download");
  await deliver(call, held ?? { url, name: "" }, save);
}

export function importFile(call: Call, args: Import): Promise<void> {
  if (args.url !== undefined) return byAddress(call, args.url, args.save);
  if (args.elementRef === undefined && !args.locator) {
    return onTab(call, async (view) => {
      await permit(call, { url: (await view.top()).url, what: "save this page as a file" });
      const { url } = await view.top();
      const body = new Blob([await visibleMarkdown(view)], { type: "text/markdown" });
      await view.top();
      const name = `${fileName("", url, String(call.data.title))}.md`;
      await deliver(call, { url, name, body: Promise.resolve(body) }, args.save);
    });
  }
  return actingOn(call, args, async (action, target) => {
    const { tab } = action.view;
    tab.importing = true;
    const step = {
      ...PRESS,
      what: (subject: Parameters<typeof quoted>[0]) => `download through ${quoted(subject)}`,
    };
    try {
      await pressOn(action, target, step);
      await action.linger(() => action.outward.downloads.length > 0, FILE_MS);
    } finally {
      tab.importing = false;
    }
    const download = action.outward.downloads.at(-1);
    if (download) return deliver(call, download, args.save);
    await action.conclude("The element was pressed, and no file came. See data.changes.");
  });
}
