// The socket to the hub. It comes back by itself after the hub, the network or this worker went away.

import { decode, encode } from "@msgpack/msgpack";
import { isUp } from "../../shared/pairing/claim";
import type { AgentSettings, FromExtension, FromHub, Hello, Refused } from "../../shared/wire";
import { WIRE_VERSION } from "../../shared/wire";
import { followLauncher } from "./pairing";
import { changed, ignore, Signal } from "./signal";
import { lasting, remember } from "./store";

declare const VERSION: string;

// Chrome ends a worker after 30 seconds without an application message.
const PING_MS = 20_000;
const PONG_MS = 10_000;
const RETRY_MS = 1000;
const REFUSED_RETRY_MS = 15_000;

export interface Peer {
  /** Gives up the pairing, and all that belongs to its hub. */
  leave(): Promise<void>;
  introduce(): Promise<Pick<Hello, "state" | "journalId">>;
  receive(message: FromHub): void;
  lost(): void;
}

export const link: { generation?: number; settings?: AgentSettings; problem?: string } = {};

let socket: WebSocket | undefined;
let offsets: number[] = [];
let lastHeard = 0;
let connecting = false;
const retry = new Signal();

/** The hub's clock. A late sample reads early, so the latest reading of the last few is the best. */
export const hubNow = (): number => performance.now() + Math.max(...offsets);

export function send(message: FromExtension): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(encode(message, { ignoreUndefined: true }));
}

/** For what the hub asks about again after a reconnect, and which must not come before the hello. */
export function report(message: FromExtension): void {
  if (link.generation !== undefined) send(message);
}

/** Keeps a socket open for as long as there is a hub to reach. Safe to call at any time. */
export async function stayConnected(peer: Peer): Promise<void> {
  if (connecting) return retry.fire();
  connecting = true;
  try {
    while ((await followLauncher(peer.leave)) || lasting.pairing) {
      const { pairing } = lasting;
      const refused = pairing && (await isUp(pairing.hubUrl)) ? await converse(pairing, peer) : undefined;
      if (refused && pairing === lasting.pairing) await takeRefusal(refused);
      // Any extension call keeps the worker alive while it waits for the hub.
      await chrome.runtime.getPlatformInfo();
      let asked = 0;
      await retry.until(() => asked++, refused && lasting.pairing ? REFUSED_RETRY_MS : RETRY_MS);
    }
  } finally {
    connecting = false;
  }
}

export function hangUp(): void {
  socket?.close();
  // A dead peer never finishes the closing handshake.
  socket?.dispatchEvent(new Event("close"));
}

async function takeRefusal({ reason, message }: Refused): Promise<void> {
  if (reason === "unknown_token" || reason === "unpaired") {
    await remember({ pairing: undefined, signIn: undefined, problem: message });
  } else {
    link.problem = message;
    changed.fire();
  }
}

/** One connection, from opening to closing. Resolves with the hub's refusal, if it gave one. */
async function converse(
  pairing: { hubUrl: string; token: string },
  peer: Peer,
): Promise<Refused | undefined> {
  const current = new WebSocket(`${pairing.hubUrl.replace(/^http/, "ws")}/v1/browser/socket`);
  current.binaryType = "arraybuffer";
  socket = current;
  offsets = [];
  let refused: Refused | undefined;
  current.onopen = () => {
    const hello = { type: "hello", wire: WIRE_VERSION, token: pairing.token, version: VERSION } as const;
    peer.introduce().then((own) => socket === current && send({ ...hello, ...own }), ignore);
  };
  current.onmessage = ({ data }) => {
    const message = decode(data) as FromHub;
    lastHeard = performance.now();
    if ("now" in message) offsets = [...offsets.slice(-2), message.now - lastHeard];
    if (message.type === "refused") refused = message;
    if (message.type === "welcome")
      Object.assign(link, { generation: message.generation, problem: undefined });
    if ("settings" in message) link.settings = message.settings;
    peer.receive(message);
  };
  const heartbeat = setInterval(() => {
    const sent = performance.now();
    send({ type: "ping" });
    // Firefox counts only extension calls as being at work.
    void chrome.runtime.getPlatformInfo();
    setTimeout(() => socket === current && lastHeard < sent && hangUp(), PONG_MS);
  }, PING_MS);
  await new Promise((resolve) => current.addEventListener("close", resolve));
  clearInterval(heartbeat);
  current.onmessage = null;
  socket = link.generation = undefined;
  peer.lost();
  changed.fire();
  return refused;
}
