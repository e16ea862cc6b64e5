// The chat that a page shows, and its answer under way. It outlives the components that draw it.

import { useLayoutEffect, useState } from "preact/hooks";
import type { ChatEvent, ChatFile, PageContext, WholeChat } from "../api.generated";
import { events, type Sending } from "../http";
import type { Decision } from "../wire";
import { applied } from "./events";

export interface ChatHost {
  /** Rejects with a sentence for the person. */
  send(method: string, path: string, sending?: Sending): Promise<Response>;
  /** The console's address, with no slash at its end. */
  console: string;
  /** The browser session for the next answer. Rejects with the reason where there should be one. */
  browser?(): Promise<string | undefined>;
}

interface Shown {
  chat?: WholeChat;
  draft: string;
  context?: PageContext;
  /** Empty for the one that is set. */
  model: string;
  /** A message is on its way, or its answer is streaming to this page. */
  busy: boolean;
  uploads: number;
  notice?: string;
  error?: string;
}

const POLL_MS = 600;
const CUT = "The connection to the hub was lost, which ended the answer.";

export class Conversation {
  shown: Shown = { draft: "", model: "", busy: false, uploads: 0 };
  readonly listeners = new Set<() => void>();
  /** Aborted when another chat is shown, so that nothing of the last one lands in it. */
  #visit = new AbortController();
  #answer?: AbortController;
  #starting?: Promise<WholeChat>;

  constructor(readonly host: ChatHost) {}

  get answering(): boolean {
    return this.shown.busy || Boolean(this.shown.chat?.answering);
  }

  /** Those that no message has taken along yet. */
  get waitingFiles(): ChatFile[] {
    const { files = [], messages = [] } = this.shown.chat ?? {};
    const sent = messages.flatMap(({ fileIds = [] }) => fileIds);
    return files.filter(({ id, origin }) => origin === "dropped" && !sent.includes(id));
  }

  change(changes: Partial<Shown>): void {
    this.shown = { ...this.shown, ...changes };
    for (const listener of this.listeners) listener();
  }

  async get<Answer>(path: string): Promise<Answer> {
    return (await this.host.send("GET", path)).json();
  }

  /** Without an id, a new chat. An answer that streams to this page ends. */
  async open(chatId?: string): Promise<void> {
    this.#visit.abort();
    this.#visit = new AbortController();
    this.#starting = undefined;
    this.change({ chat: undefined, busy: false, uploads: 0, notice: undefined, error: undefined });
    if (chatId) await this.#attempt((visit) => this.#follow(chatId, visit));
  }

  async refresh(): Promise<void> {
    const { chat } = this.shown;
    if (chat && !this.answering) await this.#attempt((visit) => this.#follow(chat.id, visit));
  }

  /** The draft is kept until the hub has taken it. */
  async say(text = this.shown.draft): Promise<void> {
    if (this.answering || this.shown.uploads > 0 || !text.trim()) return;
    const answer = new AbortController();
    this.#answer = answer;
    this.change({ busy: true, notice: undefined, error: undefined });
    await this.#attempt(async (visit) => {
      const signal = AbortSignal.any([visit, answer.signal]);
      await this.#stream(text, signal)
        .catch((error) => signal.aborted || Promise.reject(error))
        .finally(() => visit.aborted || this.change({ busy: false }));
      const { chat } = this.shown;
      if (visit.aborted || !chat?.answering) return;
      if (!signal.aborted) this.change({ error: CUT });
      await this.#follow(chat.id, visit);
    });
  }

  /** Hanging up is what ends the answer. The request is for one that streams elsewhere. */
  stop(): void {
    const { chat } = this.shown;
    if (!this.answering) return;
    this.#answer?.abort();
    if (chat?.answering) void this.#attempt(() => this.host.send("POST", `/v1/chats/${chat.id}/stop`));
  }

  decide(approvalId: string, decision: Decision): Promise<unknown> {
    const path = `/v1/chats/${this.shown.chat?.id}/approvals/${encodeURIComponent(approvalId)}`;
    return this.host.send("POST", path, { body: { decision } });
  }

  async attach(files: File[]): Promise<void> {
    this.change({ uploads: this.shown.uploads + files.length, error: undefined });
    const { signal } = this.#visit;
    for (const file of files) {
      try {
        const path = `/v1/chats/${await this.#chatId(signal)}/files?name=${encodeURIComponent(file.name)}`;
        const added: ChatFile = await (await this.host.send("POST", path, { body: file, signal })).json();
        this.#withFiles((known) => [...known, added]);
      } catch (error) {
        if (signal.aborted) return;
        this.change({ error: `${file.name}: ${(error as Error).message}` });
      }
      this.change({ uploads: this.shown.uploads - 1 });
    }
  }

  detach(fileId: string): Promise<void> {
    return this.#attempt(async () => {
      await this.host.send("DELETE", `/v1/chats/${this.shown.chat?.id}/files/${fileId}`);
      this.#withFiles((known) => known.filter(({ id }) => id !== fileId));
    });
  }

  #withFiles(change: (files: ChatFile[]) => ChatFile[]): void {
    const { chat } = this.shown;
    if (chat) this.change({ chat: { ...chat, files: change(chat.files) } });
  }

  async #attempt(work: (visit: AbortSignal) => Promise<unknown>): Promise<void> {
    const { signal } = this.#visit;
    await work(signal).catch((error: Error) => signal.aborted || this.change({ error: error.message }));
  }

  async #chatId(signal: AbortSignal): Promise<string> {
    if (this.shown.chat) return this.shown.chat.id;
    this.#starting ??= this.host.send("POST", "/v1/chats", { body: {} }).then((made) => made.json());
    const chat = await this.#starting.finally(() => {
      this.#starting = undefined;
    });
    signal.throwIfAborted();
    this.change({ chat: this.shown.chat ?? chat });
    return chat.id;
  }

  async #stream(text: string, signal: AbortSignal): Promise<void> {
    const { context, model } = this.shown;
    const path = `/v1/chats/${await this.#chatId(signal)}/messages`;
    const browser = await this.host
      .browser?.()
      .catch((error: Error) => void this.change({ notice: `It cannot browse now. ${error.message}` }));
    const body = { text, browser, context, model: model || undefined };
    const response = await this.host.send("POST", path, { body, signal });
    this.change({ context: undefined, draft: this.shown.draft === text ? "" : this.shown.draft });
    try {
      for await (const event of events<ChatEvent>(response)) {
        if (signal.aborted || !this.shown.chat) return;
        const passing = event.type === "notice" ? { notice: event.text } : {};
        this.change({ chat: applied(this.shown.chat, event), ...passing });
      }
    } catch {
      // The stored chat says how far the answer got.
    }
  }

  /** Reads the chat, and again for as long as it answers. */
  async #follow(chatId: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const chat = await this.get<WholeChat>(`/v1/chats/${encodeURIComponent(chatId)}`).catch((error) => {
        const known = this.shown.chat;
        if (known && !signal.aborted) this.change({ chat: { ...known, answering: false, approvals: [] } });
        throw error;
      });
      if (signal.aborted || this.shown.busy) return;
      this.change({ chat });
      if (!chat.answering) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}

/** Draws again at each change. */
export function useShown(conversation: Conversation): Shown {
  const [, setShown] = useState(conversation.shown);
  useLayoutEffect(() => {
    const listener = (): void => setShown(conversation.shown);
    listener();
    conversation.listeners.add(listener);
    return () => void conversation.listeners.delete(listener);
  }, [conversation]);
  return conversation.shown;
}

/** Esc ends the answer wherever the focus is, unless it closes a dialog. */
export function useEscape(conversation: Conversation | undefined): void {
  useLayoutEffect(() => {
    const pressed = ({ key, isComposing }: KeyboardEvent): void => {
      if (key === "Escape" && !isComposing && !document.querySelector("dialog[open]")) conversation?.stop();
    };
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, [conversation]);
}
