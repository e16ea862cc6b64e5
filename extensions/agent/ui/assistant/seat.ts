// The side panel's conversation, and its hold on this browser. Both last as long as the page does.

import { useEffect, useMemo, useState } from "preact/hooks";
import { type ChatHost, Conversation, useEscape } from "../../../shared/chat/conversation";
import { ApiError, exchange, type Sending } from "../../../shared/http";
import { consoleOrigin } from "../../../shared/pairing/addresses";
import { askWorker, holdPort } from "../../../shared/ui/worker-port";
import type { Summons } from "../../open-panel";
import { type PanelReply, type PanelState, SEAT_PORT, type Seat } from "../../panel";

const panelId = crypto.randomUUID();

const lend = async (): Promise<string | undefined> =>
  (await askWorker<PanelReply>({ type: "lend", panelId })).sessionId;

function hostAt(hubUrl: string, collection: string | undefined): ChatHost {
  async function send(method: string, path: string, sending?: Sending, refused?: string): Promise<Response> {
    const { token } = await askWorker<PanelReply>({ type: "token", refused });
    const credentials = { Authorization: `Bearer ${token}` };
    return exchange(method, hubUrl + path, { ...sending, collection }, credentials).catch((error) => {
      if (refused || !(error instanceof ApiError) || error.status !== 401) throw error;
      return send(method, path, sending, token);
    });
  }
  return { send, browser: lend, console: `${consoleOrigin(hubUrl)}/console` };
}

/** Calls back for the menu, the shortcut or the popup, also where that is what opened this panel. */
function watchSummons(windowId: number, heard: (summons: Summons) => void): void {
  async function take(): Promise<void> {
    const { summons } = await chrome.storage.session.get<{ summons?: Summons }>("summons");
    if (summons?.windowId !== windowId) return;
    await chrome.storage.session.remove("summons");
    heard(summons);
  }
  chrome.storage.session.onChanged.addListener((changes) => changes.summons?.newValue && void take());
  void take();
}

/** Undefined while nobody is signed in, and on the other surfaces. */
export function useSeat(
  isPanel: boolean,
  state: PanelState | undefined,
  onSummons: () => void,
): Conversation | undefined {
  const [summons, setSummons] = useState<Summons>();
  const { signedIn, lends, collection } = state?.assistant ?? {};
  const hubUrl = isPanel && signedIn && state?.link.status !== "unpaired" && state?.link.hubUrl;
  const online = state?.link.status === "online";
  const conversation = useMemo(
    () => (hubUrl ? new Conversation(hostAt(hubUrl, collection)) : undefined),
    [hubUrl, collection],
  );
  useEscape(conversation);
  useEffect(() => () => void conversation?.open(), [conversation]);
  useEffect(() => {
    if (!isPanel) return;
    void chrome.windows.getCurrent().then(({ id: windowId = -1 }) => {
      const from = Number(new URLSearchParams(location.search).get("from")) || undefined;
      holdPort(SEAT_PORT + JSON.stringify({ panelId, windowId, from } satisfies Seat));
      watchSummons(windowId, setSummons);
    });
  }, []);
  // So that it is among its member's sessions from the start. A refusal is told with the next message.
  useEffect(
    () => void (conversation && online && lends && lend().catch(() => {})),
    [conversation, online, lends],
  );
  useEffect(() => {
    if (!summons) return;
    onSummons();
    if (!conversation) return;
    conversation.change({ context: summons.context });
    setSummons(undefined);
  }, [summons, conversation]);
  return conversation;
}
