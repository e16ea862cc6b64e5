// Files travel between extension and hub over HTTP, so that they never hold up the command socket.

import type { Data } from "../../shared/wire";
import type { Call } from "./call";
import { Refusal } from "./refusal";
import { lasting } from "./store";

async function exchange(
  call: Call,
  path: string,
  query: Record<string, string>,
  body?: Blob,
): Promise<Response> {
  const { hubUrl, token } = lasting.pairing ?? {};
  const search = new URLSearchParams({ action: call.command.actionId, ...query });
  const headers = { Authorization: `Bearer ${token}` };
  const response = await call.race(
    fetch(`${hubUrl}/v1/browser/files${path}?${search}`, { method: body ? "POST" : "GET", headers, body }),
  );
  if (response.ok) return response;
  const { error } = await response.json();
  throw new Refusal("INVALID_ARGUMENT", String(error?.message));
}

export async function fetchFile(call: Call, fileId: string): Promise<Blob> {
  return (await exchange(call, `/${encodeURIComponent(fileId)}`, {})).blob();
}

export async function storeFile(call: Call, name: string, body: Blob): Promise<Data> {
  return (await exchange(call, "", { name }, body)).json();
}
