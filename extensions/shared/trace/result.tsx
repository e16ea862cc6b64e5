// One thing that a search found, which opens to all that memory holds of it.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { FoundItem, WholeItem } from "../api.generated";
import { Badge, Site, Untrusted } from "../ui/controls";
import { Forget } from "./forgetting";
import { type MemoryHub, useAnswer } from "./hub";
import { Outcome } from "./journey";
import { PageLink } from "./page-link";
import { moment } from "./quantities";
import { Waiting } from "./waiting";
import { someSites } from "./words";

const FIRST_PAGES = 3;

interface ResultProps {
  hub: MemoryHub;
  item: FoundItem;
  mayForget?: boolean;
}

export function Result({ hub, item, mayForget }: ResultProps): VNode {
  const { id, kind, title, startedAt, sites, source } = item;
  const [whole, setWhole] = useState(false);
  const origin = kind === "task" ? "An agent's task" : kind === "item" && source;
  return (
    <li class="result">
      <div class="journey-title">
        <p class="strong two-lines">
          <Untrusted text={title} />
        </p>
        {item.open && <Badge tone="good">Open</Badge>}
        {mayForget && kind !== "task" && <Forget hub={hub} id={id} title={title} what={kind} />}
      </div>
      <p class="hint facts">
        <time dateTime={startedAt}>{moment(startedAt)}</time>
        <Outcome outcome={item.outcome} />
        {origin && <Untrusted text={origin} />}
        {sites.length > 0 && <Site site={someSites(sites, 2)} />}
      </p>
      {whole ? <Whole hub={hub} item={item} /> : <Brief {...item} />}
      {item.related?.map((other) => (
        <p key={other.id} class="hint one-line">
          At the same time: <Untrusted text={other.title} />
        </p>
      ))}
      <button type="button" class="button quiet small" aria-expanded={whole} onClick={() => setWhole(!whole)}>
        {whole ? "Show less" : "Show more"}
      </button>
    </li>
  );
}

function Pages({ pages }: Pick<FoundItem, "pages">): VNode {
  return (
    <>
      {pages.map((page, index) => (
        <p key={index} class="one-line result-page">
          <PageLink url={page.url} text={page.title} />
        </p>
      ))}
    </>
  );
}

function Brief({ kind, excerpt, summary, pages }: FoundItem): VNode {
  const text = excerpt ?? (kind !== "journey" || pages.length === 0 ? summary : "");
  return (
    <>
      {text && (
        <p class="hint two-lines result-text">
          <Untrusted text={text} />
        </p>
      )}
      <Pages pages={pages.slice(0, FIRST_PAGES)} />
    </>
  );
}

function Whole({ hub, item: { id, kind } }: ResultProps): VNode {
  const { value, error } = useAnswer<WholeItem>(hub, `/v1/memory/items/${encodeURIComponent(id)}`);
  if (!value) return <Waiting error={error} />;
  const { text, summary, pages } = value.item;
  return (
    <>
      <p class="hint result-text">
        <Untrusted text={kind === "journey" ? summary : text || summary} />
      </p>
      <Pages pages={pages} />
    </>
  );
}
