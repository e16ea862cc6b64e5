// The service worker's side of one-click pairing. An offer only opens a window of the extension's own,
// which names the page's origin as the hub. Nothing is paired until the person confirms there.

import { sameHub } from "./addresses";
import { isUp } from "./claim";
import { type FromConsole, type Kind, OFFER, type Offer, type Presence } from "./messages";
import { ownProfile, siblingOf } from "./profile";

export interface Pairable {
  kind: Kind;
  wire: number;
  /** The extension's page that shows `<ConfirmPairing>`. */
  page: string;
  /** Called for each message, so it can wait for the worker's stored state. */
  state(): Promise<{
    pairing?: { hubUrl: string; browserId: string };
    siteAccess: boolean;
    /** Why it is paired and not connected. */
    problem?: string;
  }>;
  /** Whether an agent drives this tab. */
  drives?(tabId: number): boolean;
}

type Shown = Offer & { windowId: number };

const SHOWN_AT = "pairingShownAt";
/** A page that keeps asking gets a few windows, and then none for a while. */
const MOST_A_MINUTE = 4;

/** Call it at the worker's top level. */
export function listenForConsole(extension: Pairable): void {
  chrome.runtime.onMessageExternal.addListener((message: { type?: unknown } | null, sender, reply) => {
    if (sender.id === siblingOf(extension.kind) && message?.type === "profile") {
      void extension.state().then(() => ownProfile().then(reply));
      return true;
    }
    const { origin = "", tab } = sender;
    if (sender.id || !/^https?:\/\//.test(origin) || sender.frameId !== 0 || tab?.id === undefined)
      return false;
    if (message?.type !== "presence" && message?.type !== "offer") return false;
    void navigator.locks
      .request(OFFER, () => answer(extension, message as FromConsole, origin, tab))
      .then(reply);
    return true;
  });
}

async function answer(
  extension: Pairable,
  message: FromConsole,
  origin: string,
  tab: chrome.tabs.Tab,
): Promise<Presence | undefined> {
  const { pairing, siteAccess, problem } = await extension.state();
  if (extension.drives?.(tab.id ?? -1)) return undefined;
  const here = pairing && sameHub(pairing.hubUrl, origin);
  const replaces = here ? undefined : pairing?.hubUrl;
  const refusal =
    message.type === "offer" && (await show(extension.page, { ...message, hubUrl: origin, replaces }, tab));
  return {
    version: chrome.runtime.getManifest().version,
    wire: extension.wire,
    paired: here ? "here" : pairing ? "elsewhere" : "no",
    asking: (await shown())?.hubUrl === origin,
    ...(here && { browserId: pairing.browserId, siteAccess, problem }),
    ...(refusal && { problem: refusal }),
  };
}

/** Closing its window declines an offer. */
async function shown(): Promise<Shown | undefined> {
  const offer = (await chrome.storage.session.get<{ [OFFER]?: Shown }>(OFFER))[OFFER];
  if (!offer || (await chrome.windows.get(offer.windowId).catch(() => undefined))) return offer;
  await chrome.storage.session.remove(OFFER);
  return undefined;
}

/** Resolves with a sentence for the person if the offer is not shown. */
async function show(page: string, offer: Offer, tab: chrome.tabs.Tab): Promise<string | undefined> {
  const { hubUrl, code, name, replaces } = offer;
  if (typeof code !== "string" || typeof name !== "string" || code.length > 200) return "That is no offer.";
  if (!tab.active) return "Pair from the tab that is in front.";
  // What the person is reading is never swapped for another offer.
  if (await shown()) return "The extension is already asking. Answer it, or close its window.";
  const now = Date.now();
  const stored = await chrome.storage.session.get<{ [SHOWN_AT]?: number[] }>(SHOWN_AT);
  const recent = (stored[SHOWN_AT] ?? []).filter((time) => now - time < 60_000);
  if (recent.length >= MOST_A_MINUTE) return "The extension has just asked several times. Wait a minute.";
  if (!(await isUp(hubUrl))) return `The extension cannot reach a hub at ${hubUrl}.`;
  const opened = await chrome.windows.create({ url: page, type: "popup", width: 460, height: 680 });
  await chrome.storage.session.set({
    [OFFER]: { hubUrl, code, name: name.slice(0, 100), replaces, windowId: opened?.id },
    [SHOWN_AT]: [...recent, now],
  });
  return undefined;
}
