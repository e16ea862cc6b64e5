// One stream from the hub says what has changed. It holds no content: pages then read again.

import { events } from "../../shared/http";
import { send } from "./client";

type Change = { topic: string; collection?: string };
type Watcher = { topics: readonly string[] | undefined; changed(): void };

const RETRY_MS = 1500;
/** A browser opens only six connections to a hub, so tabs in the background give theirs up. */
const HIDDEN_MS = 10_000;

const watchers = new Set<Watcher>();

/** Calls `changed` when one of the topics changes (any, if none is named), until the result is called. */
export function watch(changed: () => void, topics?: readonly string[]): () => void {
  const watcher = { topics, changed };
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** With no topic, everything is read again. */
export function announce(topic?: string): void {
  for (const { topics, changed } of [...watchers]) {
    if (!topic || !topics || topics.includes(topic)) changed();
  }
}

/** Resolves when the hub ends the stream. */
async function read(signal: AbortSignal, heard: (change: Change) => void): Promise<void> {
  for await (const change of events<Change>(await send("GET", "/v1/changes", { signal }))) heard(change);
}

interface Listener {
  collection: string | undefined;
  onState(connected: boolean): void;
}

/** Follows the hub's changes until the result is called. */
export function follow({ collection, onState }: Listener): () => void {
  let stream: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    clearTimeout(timer);
    stream?.abort();
    stream = undefined;
  }

  function open(): void {
    close();
    stream = new AbortController();
    const { signal } = stream;
    const lost = (): void => {
      if (signal.aborted) return;
      close();
      onState(false);
      timer = setTimeout(open, RETRY_MS);
    };
    read(signal, (change) => {
      if (change.topic === "ready") onState(true);
      if ((change.collection ?? collection) !== collection) return;
      announce(change.topic === "ready" ? undefined : change.topic);
    }).then(lost, lost);
  }

  function shownOrHidden(): void {
    clearTimeout(timer);
    if (document.hidden) timer = setTimeout(close, HIDDEN_MS);
    else if (!stream) open();
  }

  open();
  shownOrHidden();
  document.addEventListener("visibilitychange", shownOrHidden);
  return () => {
    document.removeEventListener("visibilitychange", shownOrHidden);
    close();
  };
}
