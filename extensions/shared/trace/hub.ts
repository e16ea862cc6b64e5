// How memory's components reach the hub. The extension and the console each bring their own sign-in.

import { useEffect, useState } from "preact/hooks";
import { rereading } from "../ui/rereading";

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

export interface MemoryHub {
  /** Rejects with an Error whose message is a sentence for the person. */
  request<Answer>(method: Method, path: string, body?: unknown): Promise<Answer>;
  /** Calls back whenever memory or capture settings have changed. Returns the way to stop. */
  watch(changed: () => void, topics: readonly string[]): () => void;
}

/** Parameters that are absent or empty are left out. */
export function address(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

const TOPICS = ["journeys", "browsers"];
const ownChanges = new EventTarget();

/** Makes a change, and has everything on this page read again without waiting for the hub's word. */
export async function change<Answer>(
  hub: MemoryHub,
  method: Method,
  path: string,
  body?: unknown,
): Promise<Answer> {
  const answer = await hub.request<Answer>(method, path, body);
  ownChanges.dispatchEvent(new Event("change"));
  return answer;
}

export interface Live<Value> {
  /** The last one read, which stays on show while the next is on its way. */
  value?: Value;
  error?: string;
  /** `value` belongs to an earlier key. */
  stale?: boolean;
}

/** Reads when `key` changes and whenever the hub does, one read at a time however fast changes come. */
export function useLive<Value>(hub: MemoryHub, key: string, read: () => Promise<Value>): Live<Value> {
  const [last, setLast] = useState<Live<Value> & { key?: string; hub?: MemoryHub }>({});
  useEffect(() => {
    const { refresh, stop } = rereading({
      read,
      onValue: (value) => setLast({ value, key, hub }),
      onError(error, refused) {
        const failed = { error, key, hub };
        setLast((was) => (was.key === key && was.hub === hub && !refused ? { ...was, ...failed } : failed));
      },
    });
    const stopWatching = hub.watch(refresh, TOPICS);
    ownChanges.addEventListener("change", refresh);
    return () => {
      stop();
      stopWatching();
      ownChanges.removeEventListener("change", refresh);
    };
  }, [hub, key]);
  // Another hub is another person's memory, which must not linger.
  return last.hub === hub ? { value: last.value, error: last.error, stale: last.key !== key } : {};
}

export function useAnswer<Answer>(hub: MemoryHub, path: string): Live<Answer> {
  return useLive(hub, path, () => hub.request<Answer>("GET", path));
}
