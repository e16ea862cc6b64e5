// Takes secrets out of an imported file that is text. Any other file passes as it is.

import Papa from "papaparse";
import { redactAfter, redactText } from "../../shared/privacy/redaction";
import { redactHtml } from "./redact-html";

const TEXT_TYPE = /^text\/|json|xml(;|$)|javascript|yaml/i;
const TEXT_NAME = /\.(txt|md|csv|tsv|json|jsonl|ndjson|html?|xml|ya?ml|log|eml|ics|vcf)$/i;
/** A JSON text's strings, numbers and brackets. It is never parsed: that would round long numbers. */
const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*|[[\]{}]/g;
const HEADER_ROWS = 10;
const UNTYPED = /^$|octet-stream|download|unknown|binary/i;
/** Control characters (but for a log's colours), and formats that may be all letters yet break if edited. */
const NO_TEXT = /[^\P{Cc}\s\u0080-\u009f](?!\[)|^\s*(?:%PDF|%!PS|\{\\rtf)/u;
const SNIFFED = 4000;

/** A value under a key or a column's heading. */
const redactUnder = (label: string, value: string): string =>
  redactAfter(`${label.replace(/([a-z])([A-Z])|_/g, "$1 $2").trim()}:`, value);

function unquoted(token: string): string {
  try {
    return JSON.parse(token);
  } catch {
    return token.slice(1, -1);
  }
}

function redactJson(json: string): string {
  const labels = [""];
  return json.replace(JSON_TOKEN, (token, quoted?: string, colon?: string) => {
    if (token === "{" || token === "[") labels.push(labels.at(-1) ?? "");
    else if (token === "}" || token === "]") labels.pop();
    else {
      const value = quoted ? unquoted(quoted) : token;
      if (colon) labels.splice(-1, 1, value);
      const masked = colon ? redactText(value) : redactUnder(labels.at(-1) ?? "", value);
      if (masked !== value) return JSON.stringify(masked) + (colon ?? "");
    }
    return token;
  });
}

/** The separator that splits the first lines most, which a title above the headings does not upset. */
function separatorOf(text: string): string {
  const start = text.slice(0, 4000).replace(/"[^"]*"/g, "");
  const weight = (mark: string) => start.split(/\r\n?|\n/).filter((line) => line.includes(mark)).length;
  return [",", "|", ";", "\t"].reduce((best, mark) =>
    weight(mark) >= weight(best) && weight(mark) > 0 ? mark : best,
  );
}

function redactTable(text: string): string {
  const delimiter = separatorOf(text);
  const { data: rows } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter });
  const filled = (row: string[]) => row.filter((cell) => cell.trim()).length;
  const widest = Math.max(...rows.slice(0, HEADER_ROWS).map(filled));
  const top = rows.findIndex((row) => filled(row) > widest / 2 && (widest < 2 || filled(row) > 1));
  const masked = rows.map((row, at) =>
    row.map((cell, column) => {
      const own = at > top ? redactUnder(rows[top]?.[column] ?? "", cell) : redactText(cell);
      // A table of two columns is often names and values.
      return column === 1 && widest === 2 ? redactUnder(row[0] ?? "", own) : own;
    }),
  );
  const same = masked.every((row, at) => row.every((cell, column) => cell === rows[at]?.[column]));
  return same ? text : Papa.unparse(masked, { delimiter, newline: /\r\n?|\n/.exec(text)?.[0] });
}

function decode(bytes: Uint8Array, type: string): string {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  // UTF-16 with no mark shows by the zero in each Latin letter.
  const zeroed =
    bytes[1] === 0 && bytes[3] === 0 ? "utf-16le" : bytes[0] === 0 && bytes[2] === 0 && "utf-16be";
  for (const charset of [marked, zeroed, /charset="?([\w-]+)/i.exec(type)?.[1], "utf-8"]) {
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
  if (/csv|tsv|tab-separated/i.test(kind)) return redactTable(text);
  const json = /json/i.test(kind) ? /[[{]/.test(text) : /^\s*(\{\s*"|\[\s*[{"])/.test(text);
  return json ? redactJson(text) : redactText(text);
}

/** The kind of a text that neither its type nor its name tells. JSON is known by `redactAs`. */
function sniff(text: string): string {
  const start = text.slice(0, SNIFFED).trimStart();
  if (
    /^<(?!\?xml|svg)/i.test(start) &&
    /<(?:!doctype html|html|head|body|div|p|table|form|h1)\b/i.test(start)
  )
    return "html";
  if (/^[[{<]/.test(start)) return "text";
  const { data: rows } = Papa.parse<string[]>(start, { delimiter: separatorOf(start), preview: 2 });
  const [first = 0, second] = rows.map((row) => row.length);
  return first > 1 && first === second ? "csv" : "text";
}

/** A file with nothing to take out keeps its very bytes; any other becomes UTF-8. */
export async function redactFile(file: Blob, name: string, scrub: (text: string) => string): Promise<Blob> {
  const declared = TEXT_TYPE.test(file.type) || TEXT_NAME.test(name);
  if (!declared && !UNTYPED.test(file.type)) return file;
  const text = decode(new Uint8Array(await file.arrayBuffer()), file.type);
  if (!declared && NO_TEXT.test(text)) return file;
  const masked = scrub(redactAs(declared ? `${file.type} ${TEXT_NAME.exec(name)?.[1]}` : sniff(text), text));
  const type = `${file.type.split(";")[0] || "text/plain"};charset=utf-8`;
  return masked === text ? file : new Blob([masked], { type });
}
