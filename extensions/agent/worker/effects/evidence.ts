// What an action set off in its tab, without values.

import { siteOf } from "../../../shared/privacy/sites";
import type { Evidence } from "../../../shared/wire";
import type { Task } from "../store";
import type { Tab } from "../tab/tab";
import { pathShape } from "./path-shape";
import { typedSome } from "./typed-words";

const MOST_REQUESTS = 6;

export const NO_EVIDENCE: Evidence = {
  requests: [],
  socketMessage: false,
  navigations: 0,
  newTabs: 0,
  downloads: 0,
};

export const changesState = ({ method }: { method: string }): boolean => !/^(GET|HEAD|OPTIONS)$/.test(method);

/** Returns a function that gives the evidence from now until it is called. */
export function gatherEvidence(task: Task, tab: Tab): () => Evidence {
  const start = performance.now();
  const { loading, traffic, opened, downloads } = tab;
  const [documents, moves] = [loading.documents, loading.moves];
  return () => {
    // Once another document has come, the requests are that page's own.
    const end = loading.documents === documents ? Infinity : loading.committedAt;
    const sent = traffic.weighty(start).filter(({ at }) => at < end);
    // The address of a page that was merely opened is the person's browsing, and is not kept.
    const reads = sent.filter((request) => !changesState(request) && /^(XHR|Fetch)$/.test(request.type));
    return {
      requests: [...sent.filter(changesState), ...reads]
        .slice(0, MOST_REQUESTS)
        .map(({ method, url, status }) => ({
          method: /^[A-Z]{1,10}$/.test(method) ? method : "OTHER",
          site: siteOf(url),
          path: pathShape(new URL(url).pathname, (part) => typedSome(task, part)),
          status,
        })),
      socketMessage: traffic.lastSocketMessage > start,
      navigations: loading.documents - documents + loading.moves - moves,
      newTabs: tab.opened.filter((tabId) => !opened.includes(tabId)).length,
      downloads: tab.downloads.filter((download) => !downloads.includes(download)).length,
    };
  };
}
