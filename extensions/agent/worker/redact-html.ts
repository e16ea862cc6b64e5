// Takes the secrets, and what its markup hides from a person, out of an HTML file.

import { Parser } from "htmlparser2";
import { findSecrets, redactText } from "../../shared/privacy/redaction";
import { merged, type Removal } from "../../shared/privacy/removal";

const names = (list: string) => new Set(list.split(" "));
const NEVER_DRAWN = names("script template noscript noembed noframes");
/** What these hold is a field's value, or is not what they draw. */
const EMPTIED = names("textarea iframe");
const VOID = names("area base br col embed hr img input link meta param source track wbr");
const BLOCKS = names(
  "address article aside blockquote body br button caption dd details div dl dt fieldset figcaption figure " +
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table td th " +
    "title tr ul",
);
const HIDING_STYLE =
  /(?:^|;)\s*(?:display\s*:\s*none|(?:content-)?visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*0(?:\.0*)?\s*(?:[;!]|$))/i;

type Attributes = Record<string, string>;

/** A text between two tags. */
interface Run {
  text: string;
  /** With its white space as it is drawn. */
  drawn: string;
  opensBlock: boolean;
  secrets: Removal[];
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function isHidden(tag: string, attributes: Attributes): boolean {
  if (NEVER_DRAWN.has(tag) || (tag === "dialog" && !("open" in attributes))) return true;
  return "hidden" in attributes || HIDING_STYLE.test(attributes.style ?? "");
}

/** Fields' values and meta tags are where a page keeps tokens that no person sees. */
function isWithheld(tag: string, name: string, attributes: Attributes): boolean {
  if (tag === "meta") return name === "content" && !/^content-type$/i.test(attributes["http-equiv"] ?? "");
  return name === "srcdoc" || (tag === "input" && name === "value");
}

/** Notes on each run its share of the secrets in the whole text. `gap` stands for the tags within a block. */
function findAcross(runs: Run[], gap: string): void {
  const parts: string[] = [];
  const placed: { run: Run; start: number }[] = [];
  let length = 0;
  let spaced = true;
  for (const run of runs) {
    const before: string = run.opensBlock ? "\n" : gap;
    const lead: string = before && placed.length ? before : "";
    const skipped: number = (spaced || lead) && run.drawn.startsWith(" ") ? 1 : 0;
    const own = run.drawn.slice(skipped);
    if (!own) continue;
    placed.push({ run, start: length + lead.length - skipped });
    parts.push(lead, own);
    length += lead.length + own.length;
    spaced = own.endsWith(" ");
  }
  const secrets = findSecrets(parts.join(""));
  let next = 0;
  for (const { run, start } of placed) {
    while ((secrets[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    const end = start + run.drawn.length;
    for (let at = next, secret = secrets[at]; secret && secret.start < end; secret = secrets[++at]) {
      // A secret is named once, where it starts.
      const kind = secret.start < start ? "" : secret.kind;
      run.secrets.push({
        ...secret,
        kind,
        start: Math.max(0, secret.start - start),
        end: secret.end - start,
      });
    }
  }
}

function written({ text, drawn, secrets }: Run): string {
  if (!secrets.length) return escaped(text);
  let result = "";
  let done = 0;
  for (const { start, end, kind } of merged(secrets)) {
    result += drawn.slice(done, start) + (kind && `[${kind}]`);
    done = end;
  }
  return escaped(result + drawn.slice(done));
}

/** The parser's listener, which keeps what may stay. */
class Copy {
  readonly parts: (string | Run)[] = [];
  changed = false;
  private readonly open: string[] = [];
  /** How many hidden elements, or elements within one, are open. */
  private hidden = 0;
  private preformatted = 0;
  private opensBlock = false;
  private text = "";

  onopentag(tag: string, attributes: Attributes): void {
    this.flush();
    if (this.hidden || isHidden(tag, attributes)) {
      this.hidden++;
      this.changed = true;
      return;
    }
    const kept = Object.entries(attributes).map(([name, value]) => {
      if (!isWithheld(tag, name, attributes))
        return ` ${name}="${escaped(this.redacted(value)).replaceAll('"', "&quot;")}"`;
      this.changed = true;
      return "";
    });
    this.parts.push(`<${tag}${kept.join("")}>`);
    this.open.push(tag);
    if (tag === "pre") this.preformatted++;
    this.opensBlock ||= BLOCKS.has(tag);
  }

  onclosetag(tag: string): void {
    this.flush();
    if (this.hidden) {
      this.hidden--;
      return;
    }
    this.open.pop();
    if (!VOID.has(tag)) this.parts.push(`</${tag}>`);
    if (tag === "pre") this.preformatted--;
    this.opensBlock ||= BLOCKS.has(tag);
  }

  ontext(text: string): void {
    if (this.hidden || EMPTIED.has(this.open.at(-1) ?? "")) this.changed = true;
    else this.text += text;
  }

  oncomment(): void {
    this.changed = true;
  }

  onprocessinginstruction(_name: string, data: string): void {
    this.flush();
    if (!this.hidden) this.parts.push(`<${this.redacted(data)}>`);
  }

  onend(): void {
    this.flush();
  }

  private redacted(text: string): string {
    const masked = redactText(text);
    this.changed ||= masked !== text;
    return masked;
  }

  private flush(): void {
    const { text, opensBlock } = this;
    this.text = "";
    if (!text) return;
    if (this.open.at(-1) === "style") this.parts.push(this.redacted(text));
    else {
      const drawn = this.preformatted ? text : text.replace(/\s+/g, " ");
      this.parts.push({ text, drawn, opensBlock, secrets: [] });
      this.opensBlock &&= drawn === " ";
    }
  }
}

/** A file with nothing to take out is returned as it was written. */
export function redactHtml(html: string): string {
  const copy = new Copy();
  new Parser(copy).end(html);
  const runs = copy.parts.filter((part) => typeof part !== "string");
  // A tag may split a secret, or be all that parts one from its label.
  for (const gap of ["", "\n"]) findAcross(runs, gap);
  // The parser passes over a tag that is cut short or closes nothing.
  if (!copy.changed && !runs.some((run) => run.secrets.length)) return redactText(html);
  return copy.parts.map((part) => (typeof part === "string" ? part : written(part))).join("");
}
