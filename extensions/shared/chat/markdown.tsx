// A model's Markdown, as elements. No markup is ever parsed as HTML, and nothing in it loads by itself.

import markdownIt from "markdown-it";
import { type ComponentChild, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";

const parser = markdownIt({ html: false, linkify: false, breaks: true });
type Token = ReturnType<typeof parser.parse>[number];

const CONTAINERS = "p ul ol li blockquote strong em s table thead tbody tr th td".split(" ");
const MARK = /\[\^?(\d{1,5}(?:\s*,\s*\d{1,5})*)\]/;
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;

/** Draws `[1]`. Undefined leaves it as text. */
type Cite = (number: number) => ComponentChild;

export function openPage(address: string): void {
  if (/^https?:\/\//i.test(address)) open(address, "_blank", "noreferrer");
}

/** A button, since a browser looks a link's host up before anybody clicks. It always shows where it leads. */
function Link({ address, children }: { address: string; children: ComponentChild[] }): VNode {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) return <>{children}</>;
  return (
    <button type="button" class="link" title={url.href} onClick={() => openPage(url.href)}>
      {children} <span class="hint">({url.host})</span>
    </button>
  );
}

function words(text: string, cite: Cite | undefined): ComponentChild[] {
  return text.split(MARK).map((part, index) => {
    if (index % 2 === 0) return part;
    const marks = part.split(",").map((number) => cite?.(Number(number)));
    return marks.every(Boolean) ? marks : `[${part}]`;
  });
}

function leaf(token: Token, cite: Cite | undefined): ComponentChild {
  const { type, content, children } = token;
  if (type === "inline") return drawn(children ?? [], cite);
  if (type === "code_inline") return <code>{content}</code>;
  if (type === "fence" || type === "code_block") return <pre>{content}</pre>;
  if (type === "image") return `[image${content && `: ${content}`}]`;
  if (type.endsWith("break")) return <br />;
  return type === "hr" ? <hr /> : words(content, cite);
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  const { tag, hidden } = token;
  if (tag === "a") return <Link address={String(token.attrGet("href"))}>{children}</Link>;
  if (/^h\d$/.test(tag)) return <p class="strong">{children}</p>;
  if (tag === "ol") return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
  return hidden || !CONTAINERS.includes(tag) ? children : h(tag, null, children);
}

function drawn(tokens: Token[], cite: Cite | undefined): ComponentChild[] {
  const open: { token: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const token of tokens) {
    const closed = token.nesting < 0 ? open.pop() : undefined;
    if (closed) {
      closed.siblings.push(container(closed.token, children));
      children = closed.siblings;
    } else if (token.nesting > 0) {
      open.push({ token, siblings: children });
      children = [];
    } else {
      children.push(leaf(token, open.some((outer) => outer.token.tag === "a") ? undefined : cite));
    }
  }
  return children;
}

export function Markdown({ text, cite }: { text: string; cite?: Cite }): VNode {
  const tokens = useMemo(() => parser.parse(text.replace(REORDERING, ""), {}), [text]);
  return (
    <div class="markdown" dir="auto">
      {drawn(tokens, cite)}
    </div>
  );
}
