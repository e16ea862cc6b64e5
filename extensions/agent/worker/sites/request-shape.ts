// A request without its values: where it went, and the names of what it sent.

import type { Protocol } from "devtools-protocol";
import { redactUrl } from "../../../shared/privacy/redaction";
import type { SeenRequest } from "../../../shared/wire";

const MOST_NAMES = 30;
const LONGEST_DOCUMENT = 8000;

export type Sent = Pick<Protocol.Network.Request, "url" | "method" | "headers" | "postData">;
type Shape = Omit<SeenRequest, "page" | "count" | "carried">;

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && !!value;
const namesIn = (query: string) => new URLSearchParams(query.replace(/(^|&)[^&=]*(?=&|$)/g, "")).keys();
const few = (names: Iterable<string>) =>
  [...new Set(names)].filter(({ length }) => length < 50).slice(0, MOST_NAMES);

export function withoutQuery(url: string): string {
  const { origin, pathname } = new URL(url);
  return redactUrl(origin + pathname.slice(0, 500));
}

function parsed(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return undefined;
  }
}

/** The hub takes the literals out of `document`. */
function operationIn(request: unknown): Partial<Shape> | undefined {
  if (!isRecord(request)) return undefined;
  const { query, operationName } = request;
  const written =
    typeof query === "string" &&
    /^\s*(?:#.*\s*)*(?:\{|(?:query|mutation|subscription|fragment)\b[^{]*\{)/.test(query);
  if (!written && typeof operationName !== "string") return undefined;
  const variables = parsed(request.variables);
  return {
    document: written ? query.slice(0, LONGEST_DOCUMENT) : "",
    operation: typeof operationName === "string" ? operationName.slice(0, 100) : undefined,
    fields: few(isRecord(variables) ? Object.keys(variables) : []),
  };
}

/** Several for a batch of GraphQL operations. */
export function shapesOf({ url, method, headers, postData = "" }: Sent): Shape[] {
  const { search, searchParams } = new URL(url);
  const type = Object.entries(headers).find(([name]) => /^content-type$/i.test(name))?.[1] ?? "";
  const json = parsed(postData);
  const sends = isRecord(json) ? "json" : /urlencoded/.test(type) ? "form" : undefined;
  const fields =
    isRecord(json) && !Array.isArray(json) ? Object.keys(json) : sends === "form" ? namesIn(postData) : [];
  const shape: Shape = {
    url: withoutQuery(url),
    method,
    params: few(namesIn(search.slice(1))),
    fields: few(fields),
    sends,
  };
  const requests = method === "GET" ? [Object.fromEntries(searchParams)] : [json].flat().slice(0, 10);
  const operations = requests.flatMap((request) => operationIn(request) ?? []);
  return operations.length ? operations.map((operation) => ({ ...shape, ...operation })) : [shape];
}
