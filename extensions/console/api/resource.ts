// A GET that stays current.

import { useEffect, useRef, useState } from "preact/hooks";
import { rereading } from "../../shared/ui/rereading";
import { usePlace } from "./context";

export interface Resource<Answer> {
  /** Undefined until the first answer. It stays while a newer one is fetched. */
  data?: Answer;
  error?: string;
}

/** Runs `read` now, and after each change to one of the topics. */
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
    const { refresh, stop } = rereading({
      read,
      onValue: (data) => setState({ key, data }),
      onError: (error, refused) =>
        setState((old) => ({ ...(old.key === key && !refused && old), key, error })),
    });
    again.current = refresh;
    const unwatch = api.watch(refresh, topics);
    return () => {
      stop();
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
