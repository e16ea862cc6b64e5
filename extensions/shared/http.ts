// Requests to the hub from a page, and its streams of events.

/** Its message is a sentence for the person. Status 0: the hub was not reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export interface Sending {
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  collection?: string;
  signal?: AbortSignal;
}

const UNREACHED = "The hub does not answer. Start it with `pillion serve`, and try again.";

/** Rejects with an `ApiError`. `look` sees every response, also a refusal. */
export async function exchange(
  method: string,
  url: string,
  { body, collection, signal }: Sending,
  credentials: Record<string, string>,
  look?: (response: Response) => void,
): Promise<Response> {
  const headers = new Headers(credentials);
  const isFile = body instanceof Blob;
  if (collection) headers.set("X-Pillion-User", collection);
  if (body !== undefined && !isFile) headers.set("Content-Type", "application/json");
  const content = isFile ? body : JSON.stringify(body);
  const response = await fetch(url, { method, headers, signal, body: content }).catch(() => {
    throw new ApiError(UNREACHED, 0);
  });
  look?.(response);
  if (response.ok) return response;
  const fault: { error?: { message?: string } } = await response.json().catch(() => ({}));
  throw new ApiError(fault.error?.message ?? `The hub answered ${response.status}.`, response.status);
}

/** The data of each server-sent event, which the hub writes on one line. */
export async function* events<Data>({ body }: Response): AsyncGenerator<Data> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
  }
}
