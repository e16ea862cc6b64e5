// Files that a page tried to hand to the browser. They wait in memory, for browser_import.

import { fromBase64 } from "../../../shared/base64";
import { redactText, redactUrl } from "../../../shared/privacy/redaction";
import type { Data } from "../../../shared/wire";
import { Refusal } from "../refusal";
import { ignore } from "../signal";
import type { Session } from "./session";

export const LARGEST_FILE = 25 * 2 ** 20;

export interface Download {
  url: string;
  name: string;
  /** Missing where only the address is known. */
  body?: Promise<Blob>;
}

/** The address by which an agent knows a download. */
export const shownAddress = ({ url }: Download): string => redactUrl(url).slice(0, 300);

/** Names a download in an answer's data, and gives its line for `changes`. */
export function tellDownload(data: Data, download: Download): string {
  data.download = { name: redactText(download.name), url: shownAddress(download) };
  return "download, not saved: pass data.download.url to browser_import";
}

const SHOWN =
  /^\s*(text\/(html|plain|xml|css|javascript|markdown)|application\/(.*json|.*xml|javascript)\s*(;|$)|image\/|video\/|audio\/|multipart\/x-mixed|$)/i;

/** Whether the browser would save a response, or give it to its PDF viewer, instead of showing a page. */
export const isFile = (contentType: string, disposition: string): boolean =>
  /^\s*attachment/i.test(disposition) || !SHOWN.test(contentType);

export const tooLarge = (): Refusal =>
  new Refusal(
    "INVALID_ARGUMENT",
    `The file is over ${LARGEST_FILE / 2 ** 20} MB. The person must download it.`,
  );

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function fileName(disposition: string, url: string, given = ""): string {
  const encoded = /filename\*\s*=\s*[\w-]*'[\w-]*'([^;]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition) ?? [];
  const fromUrl = /^https?:/.test(url) ? decoded(new URL(url).pathname.split("/").at(-1) ?? "") : "";
  const name = given || (encoded && decoded(encoded)) || quoted || bare || fromUrl;
  const safe = name.slice(-120).replace(/[\p{Cc}\p{Cf}\p{Cs}/\\:*?"<>|~]/gu, "_");
  return safe.replace(/^[. ]+|[. ]+$/g, "") || "download";
}

export async function readBody(
  session: Session,
  requestId: string,
  length: number,
  type: string,
): Promise<Blob> {
  if (length > LARGEST_FILE) throw tooLarge();
  const { stream: handle } = await session.send("Fetch.takeResponseBodyAsStream", { requestId });
  const parts: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let size = 0; size <= LARGEST_FILE; size += parts.at(-1)?.length ?? 0) {
      const { data, base64Encoded, eof } = await session.send("IO.read", { handle, size: 2 ** 20 });
      parts.push(base64Encoded ? fromBase64(data) : new TextEncoder().encode(data));
      if (eof) return new Blob(parts, { type });
    }
    throw tooLarge();
  } finally {
    void session.send("IO.close", { handle }).catch(ignore);
  }
}
