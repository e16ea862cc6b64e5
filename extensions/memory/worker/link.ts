// The socket to the hub. It empties the queue, a batch at a time, and comes back by itself after the hub,
// the network or this worker went away.

import { decode, encode } from "@msgpack/msgpack";
import { ignore, Signal, sleep } from "../../agent/worker/signal";
import type { MemoryWire, Refused } from "../../shared/memory-wire.generated";
import { type Claimed, isUp } from "../../shared/pairing/claim";
import { WIRE_VERSION } from "../../shared/wire";
import { lull } from "./loading";
import { endPairing, followLauncher } from "./pairing";
import { grown, oldest, queued, queueId, removeUpTo } from "./queue";
import { sendPatches } from "./settings";
import { changed, lasting, remember } from "./store";

declare const VERSION: string;

// Chrome ends a worker after 30 seconds without an application message.
const HEARTBEAT_MS = 20_000;
const ANSWER_MS = 25_000;
const GATHER_MS = 250;
const LAUNCH_RETRY_MS = 200;
const RETRY_MS = 1000;
const REFUSED_RETRY_MS = 15_000;

export const link: { isOnline: boolean; problem?: string } = { isOnline: false };

const retry = new Signal();
let isConnecting = false;

class Conversation {
  readonly #heard = new Signal();
  readonly #socket: WebSocket;
  #isOver = false;
  #isWelcome = false;
  #hasNewSettings = false;
  #upTo?: number;
  refused?: Refused;

  constructor(private readonly pairing: Claimed) {
    this.#socket = new WebSocket(`${pairing.hubUrl.replace(/^http/, "ws")}/v1/memory/socket`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#heard.fire();
    this.#socket.onmessage = ({ data }) => this.#receive(decode(data) as MemoryWire["toMemory"]);
    this.#socket.onclose = () => {
      this.#isOver = true;
      this.#heard.fire();
    };
  }

  get #isCurrent(): boolean {
    return !this.#isOver && lasting.pairing === this.pairing;
  }

  /** From opening to closing. */
  async hold(): Promise<void> {
    const listening = [grown, changed].map((signal) => signal.listen(() => this.#heard.fire()));
    try {
      if (!(await this.#until(() => this.#socket.readyState === WebSocket.OPEN, ANSWER_MS))) return;
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      const own = { token: this.pairing.token, version: VERSION, queueId: await queueId(), timeZone };
      this.#send({ type: "hello", wire: WIRE_VERSION, ...own });
      if (!(await this.#until(() => this.#isWelcome, ANSWER_MS))) return;
      Object.assign(link, { isOnline: true, problem: undefined });
      changed.fire();
      while (this.#isCurrent && (await this.#sendBatch())) {
        await this.#until(() => queued() > 0 || this.#hasNewSettings, HEARTBEAT_MS);
        if (!this.#hasNewSettings) await sleep(GATHER_MS).then(() => lull(Date.now()));
      }
    } finally {
      for (const stop of listening) stop();
      this.#socket.onmessage = null;
      this.#socket.close();
      link.isOnline = false;
      changed.fire();
    }
  }

  /** Resolves whether the hub has stored it. A batch also tells the hub that its settings are in force. */
  async #sendBatch(): Promise<boolean> {
    this.#hasNewSettings = false;
    // The hub checks events against the settings that it has, so those go first.
    await sendPatches();
    if (lasting.patches.length > 0) return sleep(RETRY_MS).then(() => true);
    const { events, more } = await oldest();
    this.#upTo = undefined;
    this.#send({ type: "batch", events, more, now: Date.now() });
    if (!(await this.#until(() => this.#upTo !== undefined, ANSWER_MS))) return false;
    const last = events.at(-1);
    if (last) await removeUpTo(Math.min(last.id, this.#upTo ?? 0));
    return true;
  }

  async #until(holds: () => boolean, ms: number): Promise<boolean> {
    await this.#heard.until(() => holds() || !this.#isCurrent, ms);
    return this.#isCurrent && holds();
  }

  #send(message: MemoryWire["fromMemory"]): void {
    this.#socket.send(encode(message, { ignoreUndefined: true }));
  }

  #receive(message: MemoryWire["toMemory"]): void {
    if (message.type === "refused") this.refused = message;
    else if (message.type === "ack") this.#upTo = message.upTo;
    else if (this.#isCurrent) {
      this.#isWelcome = this.#hasNewSettings = true;
      void remember({ name: message.name, settings: message.settings });
    }
    this.#heard.fire();
  }
}

async function converse(pairing: Claimed): Promise<Refused | undefined> {
  const conversation = new Conversation(pairing);
  await conversation.hold().catch(console.error);
  const { refused } = conversation;
  if (!refused || pairing !== lasting.pairing) return undefined;
  if (refused.reason === "unknown_token" || refused.reason === "unpaired") await endPairing(refused.message);
  else link.problem = refused.message;
  changed.fire();
  return refused;
}

/** Keeps a socket open for as long as there is a hub to reach. Safe to call at any time. */
export async function stayConnected(): Promise<void> {
  if (isConnecting) return retry.fire();
  isConnecting = true;
  try {
    for (let round = 0; (await followLauncher()) || lasting.pairing; round++) {
      const { pairing } = lasting;
      const isReached = pairing !== undefined && (await isUp(pairing.hubUrl));
      const refused = isReached ? await converse(pairing) : undefined;
      if (lasting.pairing && lasting.pairing !== pairing) continue;
      // Any extension call keeps the worker alive while it waits for the hub.
      await chrome.runtime.getPlatformInfo().catch(ignore);
      // `pillion up` is waiting for these first attempts.
      const usual = round < 25 && (isReached || !pairing) ? LAUNCH_RETRY_MS : RETRY_MS;
      let asked = 0;
      await retry.until(() => asked++, refused && lasting.pairing ? REFUSED_RETRY_MS : usual);
    }
  } finally {
    isConnecting = false;
  }
}
