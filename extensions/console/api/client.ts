// Requests to the hub's public API, as the member who is signed in.

import { exchange, type Sending } from "../../shared/http";

export type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

/** Fires "doubt" when it may have changed who is signed in. */
export const signIn = new EventTarget();

/** The cookie reaches every port of this host, and counts only with this, which stays in this origin. */
const PROOF = "X-Pillion-Proof";

/** For an answer that is not JSON. A plain link or an EventSource would lack the proof. */
export function send(method: string, path: string, sending: Sending = {}): Promise<Response> {
  return exchange(method, path, sending, { [PROOF]: localStorage.getItem(PROOF) ?? "" }, (response) => {
    const proof = response.headers.get(PROOF);
    if (proof) localStorage.setItem(PROOF, proof);
    if (response.status === 401 && !path.startsWith("/v1/session")) signIn.dispatchEvent(new Event("doubt"));
  });
}

export async function request<Answer>(
  method: string,
  path: string,
  body?: unknown,
  collection?: string,
): Promise<Answer> {
  const response = await send(method, path, { body, collection });
  return response.status === 204 ? (undefined as Answer) : response.json();
}

/** A path whose every inserted value stays one segment or one parameter. */
export function route(parts: TemplateStringsArray, ...values: (string | number | boolean)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
