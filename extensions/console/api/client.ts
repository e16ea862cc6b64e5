// Requests to the hub's public API, as the member who is signed in.

export type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

/** Its message is a sentence for the person. Status 0: the hub was not reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

const UNREACHED = "The hub does not answer. Start it with `pillion serve`, and try again.";

/** Fires "doubt" when it may have changed who is signed in. */
export const signIn = new EventTarget();

/** The cookie reaches every port of this host, and counts only with this, which stays in this origin. */
const PROOF = "X-Pillion-Proof";

interface Sending {
  body?: unknown;
  collection?: string;
  signal?: AbortSignal;
}

/** For an answer that is not JSON. A plain link or an EventSource would lack the proof. */
export async function send(
  method: string,
  path: string,
  { body, collection, signal }: Sending = {},
): Promise<Response> {
  const headers = new Headers({ [PROOF]: localStorage.getItem(PROOF) ?? "" });
  if (collection) headers.set("X-Pillion-User", collection);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const response = await fetch(path, { method, headers, signal, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError(UNREACHED, 0);
  });
  const proof = response.headers.get(PROOF);
  if (proof) localStorage.setItem(PROOF, proof);
  if (response.ok) return response;
  if (response.status === 401 && !path.startsWith("/v1/session")) signIn.dispatchEvent(new Event("doubt"));
  const fault: { error?: { message?: string } } = await response.json().catch(() => ({}));
  throw new ApiError(fault.error?.message ?? `The hub answered ${response.status}.`, response.status);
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
