// The hub's REST routes, with this extension's token.

import { ignore } from "../../agent/worker/signal";
import { lasting } from "./store";

/** Its message is a sentence for the person. Without a status, the hub was not reached. */
export class HubError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export const browserPath = (): string => `/v1/browsers/${lasting.pairing?.browserId}`;

export async function askHub<Answer>(method: string, path: string, body?: unknown, ms = 25_000) {
  const { pairing } = lasting;
  if (!pairing) throw new HubError("Pair this browser with a hub first.");
  // Anything else could carry the token to another host.
  if (!path.startsWith("/v1/")) throw new HubError("That is not one of the hub's routes.");
  const response = await fetch(pairing.hubUrl + path, {
    method,
    headers: { Authorization: `Bearer ${pairing.token}`, "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    cache: "no-store",
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(ms),
  }).catch(ignore);
  if (!response) throw new HubError(`No hub answers at ${pairing.hubUrl}. Start it with \`pillion serve\`.`);
  const answer = await response.json().catch(ignore);
  if (response.ok) return answer as Answer;
  throw new HubError(answer?.error?.message ?? `The hub answered ${response.status}.`, response.status);
}
