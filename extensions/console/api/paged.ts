// A list that the hub gives in pages, and that stays current however far it has been opened.

import { useRef } from "preact/hooks";
import { usePlace } from "./context";
import { type Resource, useLive } from "./resource";

const MOST_PAGES = 20;

export interface Paged<Page> extends Resource<[Page, ...Page[]]> {
  /** Absent at the end of the list. */
  more?(): void;
}

export function usePaged<Page extends { nextCursor?: string | null }>(
  path: string,
  topics: readonly string[],
): Paged<Page> {
  const { api } = usePlace();
  const wanted = useRef(1);
  const resource = useLive(path, topics, async () => {
    const pages: [Page, ...Page[]] = [await api.request<Page>("GET", path)];
    for (let cursor = pages[0].nextCursor; cursor && pages.length < wanted.current; ) {
      const page = await api.request<Page>(
        "GET",
        `${path}${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(cursor)}`,
      );
      pages.push(page);
      cursor = page.nextCursor;
    }
    return pages;
  });
  const { data = [], refresh } = resource;
  if (!data.at(-1)?.nextCursor || data.length >= MOST_PAGES) return resource;
  function more(): void {
    wanted.current = data.length + 1;
    refresh();
  }
  return { ...resource, more };
}
