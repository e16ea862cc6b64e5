// What every page knows: who is signed in, whose data is shown, and how to reach it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { request } from "./client";
import { announce, watch } from "./live";

/** The API for one collection. */
export interface Api {
  /** Rejects with an error whose message is fit to show. */
  request<Answer>(method: string, path: string, body?: unknown): Promise<Answer>;
  watch(changed: () => void, topics?: readonly string[]): () => void;
}

/** For choosing which controls to show. The hub decides what is allowed. */
export interface May {
  /** Read titles, searches, addresses, task text, approvals and lessons. */
  seeContent: boolean;
  /** Manage keys, apps, browsers and members, and tighten any setting. */
  manage: boolean;
  /** Forget journeys, clear a trace, tighten a site's rule. */
  forget: boolean;
  /** As the browsers' own person: pair, grant keys, answer approvals, loosen settings. */
  loosen: boolean;
}

export interface Place {
  api: Api;
  may: May;
  collection: string;
}

export function apiFor(collection: string): Api {
  return {
    watch,
    async request<Answer>(method: string, path: string, body?: unknown) {
      const answer = await request<Answer>(method, path, body, collection);
      // The person sees their own change even while the stream is down.
      if (method === "PATCH" || method === "DELETE") announce();
      return answer;
    },
  };
}

export const PlaceContext = createContext<Place | undefined>(undefined);

export function usePlace(): Place {
  const place = useContext(PlaceContext);
  if (!place) throw new Error("Only a page inside the shell has a place.");
  return place;
}
