// What every page knows: who is signed in, whose data is shown, and how to reach it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { May } from "../../shared/api.generated";
import { request } from "./client";
import { announce, watch } from "./live";

/** The API for one collection. */
export interface Api {
  /** Rejects with an error whose message is fit to show. */
  request<Answer>(method: string, path: string, body?: unknown): Promise<Answer>;
  watch(changed: () => void, topics?: readonly string[]): () => void;
}

export interface Place {
  api: Api;
  /** For choosing which controls to show. `loosen` is for the browsers' own person. */
  may: May;
  collection: string;
}

export function apiFor(collection: string): Api {
  return {
    watch,
    async request<Answer>(method: string, path: string, body?: unknown) {
      const answer = await request<Answer>(method, path, body, collection);
      // The person sees their own change even while the stream is down.
      if (method !== "GET") announce();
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
