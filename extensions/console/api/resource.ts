// A GET that stays current.

import { useEffect, useRef, useState } from "preact/hooks";
import { usePlace } from "./context";

/** A busy hub announces many changes a second. A page reads again at most this often. */
const GAP_MS = 300;

export interface Resource<Answer> {
  /** Undefined until the first answer. It stays while a newer one is fetched. */
  data?: Answer;
  error?: string;
}

/** Runs `read` now and after each change, one at a time, so that answers never arrive out of order. */
export function useLive<Answer>(
  key: string | undefined,
  topics: readonly string[],
  read: () => Promise<Answer>,
): Resource<Answer> & { refresh(): void } {
  const { api } = usePlace();
  const [state, setState] = useState<Resource<Answer> & { key?: string }>({});
  const again = useRef(() => {});
  useEffect(() => {
    if (key === undefined) return;
    let [wanted, running, over] = [false, false, false];
    async function refresh(): Promise<void> {
      wanted = true;
      if (running) return;
      running = true;
      while (wanted && !over) {
        wanted = false;
        await read().then(
          (data) => over || setState({ key, data }),
          ({ message: error, status }) =>
            over || setState((old) => ({ ...(old.key === key && status === 0 && old), key, error })),
        );
        await new Promise((resolve) => setTimeout(resolve, GAP_MS));
      }
      running = false;
    }
    again.current = refresh;
    void refresh();
    const unwatch = api.watch(refresh, topics);
    return () => {
      over = true;
      unwatch();
    };
  }, [api, key]);
  return { ...(state.key === key && state), refresh: () => again.current() };
}

/** Reads nothing while `path` is undefined. */
export function useResource<Answer>(path: string | undefined, topics: readonly string[]): Resource<Answer> {
  const { api } = usePlace();
  return useLive(path, topics, () => api.request<Answer>("GET", path ?? ""));
}
