// Two things that an action may set off are taken out of the browser's hands: a new tab, which would
// take the person's focus, and a download, which would put a file on their disk unasked.

import { toDataUrl } from "../../../shared/base64";

export type Diversion =
  | { kind: "tab"; url: string; referrer?: string }
  /** `held` says that the page made the bytes, and `takeDownload` has them. */
  | { kind: "download"; url: string; name: string; held: boolean };

/** The hosts that the site rules close, and the only ones that they leave open, if they say. */
export interface Fence {
  blocked: string[];
  only?: string[] | null;
}

const MOST_HELD = 5;
const held = new Map<string, Promise<Blob>>();
let diverted: Diversion[] | undefined;
let tabsLeft = 0;
let fence: Fence | undefined;

export function startDiverting(given?: Fence): void {
  fence = given;
  diverted = [];
  tabsLeft = 1;
  navigation.addEventListener("navigate", onNavigate);
}

export function stopDiverting(): void {
  diverted = undefined;
}

export const hasDiversions = (): boolean => Boolean(diverted?.length);
export const takeDiversions = (): Diversion[] => diverted?.splice(0) ?? [];

/** Like the pop-up blocker, it gives one tab for one input. */
export function divertToNewTab(url: string, withReferrer: boolean): boolean {
  if (!diverted || tabsLeft === 0 || !/^(https?|blob):/.test(url)) return false;
  tabsLeft--;
  if (url.startsWith("blob:")) divertDownload(url, "");
  else diverted.push({ kind: "tab", url, referrer: withReferrer ? location.href : undefined });
  return true;
}

/** A real pop-up's first request leaves before any debugger is there. So the worker rules on this one. */
export function divertPopup(url: string, name: string): boolean {
  const address = URL.parse(url);
  if (
    !diverted ||
    !fence ||
    !address ||
    !/^https?:$/.test(address.protocol) ||
    !opensWindow(name || "_blank")
  )
    return false;
  const host = `.${address.hostname.replace(/\.$/, "")}`;
  const port = address.port || (address.protocol === "https:" ? 443 : 80);
  const listed = (rules: string[]) =>
    rules.some((rule) => host.endsWith(`.${rule}`) || `${host}:${port}`.endsWith(`.${rule}`));
  if (!listed(fence.blocked) && (!fence.only || listed(fence.only))) return false;
  divertToNewTab(url, true);
  return true;
}

function divertDownload(url: string, name: string): void {
  const made = /^(blob|data):/.test(url);
  // Fetched in this very task: pages revoke a blob's address right after the click.
  const bytes = made ? fetch(url).then((response) => response.blob()) : undefined;
  const key = url.startsWith("data:")
    ? `blob:${location.origin}/${Math.random().toString(36).slice(2)}`
    : url;
  bytes?.catch(() => held.delete(key));
  if (bytes) held.set(key, bytes);
  for (const old of [...held.keys()].slice(0, -MOST_HELD)) held.delete(old);
  diverted?.push({ kind: "download", url: key, name, held: made });
}

function onNavigate(event: NavigateEvent): void {
  const { url } = event.destination;
  if (!diverted || !event.cancelable || event.downloadRequest === null) return;
  event.preventDefault();
  divertDownload(url, event.downloadRequest);
}

/** The bytes of a download that the page made, as a data: address. */
export async function takeDownload(url: string, most: number): Promise<string | "too large" | null> {
  const blob = await held.get(url)?.catch(() => undefined);
  if (!blob) return null;
  return blob.size > most ? "too large" : toDataUrl(blob);
}

/** Whether a link's or form's `target` names a window that does not exist yet. */
function opensWindow(named: string | null): boolean {
  const target = named || document.querySelector("base[target]")?.getAttribute("target") || "_self";
  if (/^_(self|top|parent)$/i.test(target) || target === window.name) return false;
  const frame = document.querySelector(`:is(iframe, frame)[name="${CSS.escape(target)}"]`);
  // From inside a frame, a name may be that of a sibling, which only the browser can find.
  return target.toLowerCase() === "_blank" || (window === top && !frame);
}

/** Runs `last` after the page's own handlers, wherever they stop the event, unless they cancel it. */
function afterHandlers(event: Event, path: EventTarget[], last: () => void): void {
  const listener = (seen: Event) => {
    if (seen === event && (seen.cancelBubble || seen.currentTarget === window) && !seen.defaultPrevented)
      last();
  };
  for (const target of path) target.addEventListener(event.type, listener);
  setTimeout(() => {
    for (const target of path) target.removeEventListener(event.type, listener);
  });
}

export function divertClick(event: MouseEvent, link: HTMLAnchorElement | undefined): void {
  if (!diverted || !link?.href || link.hasAttribute("download")) return;
  const modified = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
  afterHandlers(event, [link, ...event.composedPath()], () => {
    if (event.button === 2 || !(modified || opensWindow(link.getAttribute("target")))) return;
    if (divertToNewTab(link.href, !link.relList.contains("noreferrer"))) event.preventDefault();
  });
}

/** A form that posts into a new window is left to the browser: only it can send that request. */
export function divertSubmit(event: SubmitEvent): void {
  const { target: form, submitter } = event;
  if (!diverted || !(form instanceof HTMLFormElement)) return;
  const attribute = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  afterHandlers(event, event.composedPath(), () => {
    const url = URL.parse(attribute("action") ?? "", document.baseURI);
    if (!url || !/^(get)?$/i.test(attribute("method") ?? "") || !opensWindow(attribute("target"))) return;
    const fields = [...new FormData(form, submitter)];
    url.search = String(new URLSearchParams(fields.map(([name, value]) => [name, String(value)])));
    if (divertToNewTab(url.href, true)) event.preventDefault();
  });
}
