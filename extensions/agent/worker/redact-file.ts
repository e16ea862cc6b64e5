// Takes secrets out of an imported file that is text. Any other file passes as it is.

import { redactAfter, redactText } from "../../shared/privacy/redaction";

const TEXT_TYPE = /^text\/|json|xml(;|$)|javascript|yaml/i;
const TEXT_NAME = /\.(txt|md|csv|tsv|json|jsonl|html?|xml|ya?ml|log|eml|ics|vcf)$/i;

function redactJson(value: unknown, label = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => redactJson(item, label));
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [redactText(key), redactJson(item, key)]),
    );
  }
  if (typeof value !== "string" && typeof value !== "number") return value;
  const masked = redactAfter(label.replace(/([a-z])([A-Z])|_/g, "$1 $2"), String(value));
  return masked === String(value) ? value : masked;
}

/** Fields' values, scripts and comments are where a page keeps tokens that no person sees. */
function redactHtml(html: string): string {
  const bare = html
    .replace(/<script\b[\s\S]*?(<\/script\s*>|$)|<!--[\s\S]*?(-->|$)/gi, "")
    .replace(/<(input|meta)\b(?:"[^"]*"|'[^']*'|[^'">])*>/gi, (tag) =>
      /charset|content-type/i.test(tag)
        ? tag
        : tag.replace(/\s(value|content)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)/gi, ""),
    );
  let previous = "";
  return redactText(bare.replaceAll("&nbsp;", "\u00a0")).replace(/(?<=>)[^<]+/g, (text) => {
    if (!text.trim()) return text;
    const masked = redactAfter(previous, text.trim());
    previous = text.trim();
    return masked === previous ? text : masked;
  });
}

function decode(bytes: Uint8Array, type: string): string {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  for (const charset of [marked, /charset="?([\w-]+)/i.exec(type)?.[1], "utf-8"]) {
    try {
      if (charset) return new TextDecoder(charset, { fatal: true }).decode(bytes);
    } catch {
      // An unknown name, or bytes that don't fit it: try the next.
    }
  }
  return new TextDecoder("windows-1252").decode(bytes);
}

function redactAs(kind: string, text: string): string {
  if (/html/i.test(kind)) return redactHtml(text);
  try {
    const parsed: unknown = JSON.parse(text);
    const masked = JSON.stringify(redactJson(parsed));
    return masked === JSON.stringify(parsed) ? redactText(text) : masked;
  } catch {
    return redactText(text);
  }
}

/** A file with nothing to take out keeps its very bytes; any other becomes UTF-8. */
export async function redactFile(file: Blob, name: string, scrub: (text: string) => string): Promise<Blob> {
  if (!TEXT_TYPE.test(file.type) && !TEXT_NAME.test(name)) return file;
  const text = decode(new Uint8Array(await file.arrayBuffer()), file.type);
  const masked = scrub(redactAs(`${file.type} ${TEXT_NAME.exec(name)?.[1]}`, text));
  const type = `${file.type.split(";")[0] || "text/plain"};charset=utf-8`;
  return masked === text ? file : new Blob([masked], { type });
}
