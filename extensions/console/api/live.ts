// One stream from the hub says what has changed. It holds no content: pages then read again.

type Watcher = { topics: readonly string[] | undefined; changed(): void };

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
