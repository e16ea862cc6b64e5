// Questions that wait for the person. They show only in the extension's own pages, which no page
// script can reach and to which the debugger is never attached.

import { isFirefox } from "../../shared/platform";
import type { PanelRequest, Prompt } from "../panel";
import { changed, ignore } from "./signal";

export type PromptAnswer = Extract<PanelRequest, { type: `answer_${string}` }>;

const open = new Map<string, { prompt: Prompt; answer(answer: PromptAnswer): void }>();
let openPanels = 0;
let askWindow: Promise<number | undefined> = Promise.resolve(undefined);

export const prompts = (): Prompt[] => [...open.values()].map(({ prompt }) => prompt);

export const answerPrompt = (answer: PromptAnswer): void => open.get(answer.id)?.answer(answer);

function wording(prompt: Prompt): { title: string; message: string } {
  if (prompt.type === "approval")
    return { title: "Your agent asks first. Click to answer.", message: prompt.approval.text };
  if (prompt.type === "tab") return { title: "Your agent asks for a tab", message: prompt.reason };
  return { title: `Your agent needs you on ${prompt.site}`, message: prompt.what };
}

/** Shows a prompt, and returns the function that withdraws it. */
export function showPrompt(prompt: Prompt, answer: (answer: PromptAnswer) => void): () => void {
  open.set(prompt.id, { prompt, answer });
  const options = {
    type: "basic",
    iconUrl: "icons/128.png",
    ...(!isFirefox && { requireInteraction: true }),
  } as const;
  const shown = chrome.notifications.create(prompt.id, { ...options, ...wording(prompt) }).catch(ignore);
  refresh();
  return () => {
    if (!open.delete(prompt.id)) return;
    void shown.then(() => chrome.notifications.clear(prompt.id));
    refresh();
  };
}

/** While a side panel is open, the prompts need no window of their own. */
export function countPanel(change: 1 | -1): void {
  openPanels += change;
  refresh();
}

function refresh(): void {
  changed.fire();
  askWindow = askWindow.then(async (id) => {
    if (open.size === 0) return id === undefined ? id : chrome.windows.remove(id).then(ignore, ignore);
    if (id !== undefined && (await chrome.windows.get(id).catch(ignore))) return id;
    return openPanels > 0 ? undefined : openAskWindow();
  });
}

async function openAskWindow(): Promise<number | undefined> {
  const options = { url: "ask.html", type: "popup", focused: false, width: 420, height: 460 } as const;
  const id = (await chrome.windows.create(options).catch(ignore))?.id;
  if (id !== undefined) await chrome.windows.update(id, { drawAttention: true }).catch(ignore);
  return id;
}

/** The person clicked a prompt's notification, so now it may take focus. */
export function revealPrompts(): void {
  askWindow = askWindow.then(async (known) => {
    if (open.size === 0) return known;
    const alive = known !== undefined && (await chrome.windows.get(known).catch(ignore));
    const id = alive ? known : await openAskWindow();
    if (id !== undefined) await chrome.windows.update(id, { focused: true }).catch(ignore);
    return id;
  });
}

/** A worker that was killed leaves its questions on the screen, though their calls have ended. */
export async function clearLeftovers(): Promise<void> {
  for (const id of Object.keys(await chrome.notifications.getAll())) void chrome.notifications.clear(id);
  const windows = await chrome.tabs.query({ url: chrome.runtime.getURL("ask.html"), windowType: "popup" });
  for (const { windowId } of windows) await chrome.windows.remove(windowId).catch(ignore);
}
