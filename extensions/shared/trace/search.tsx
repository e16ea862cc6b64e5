// Searches memory as the person types.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Badge, Empty, Message, Problem, Site, Untrusted } from "../ui/controls";
import { Icon } from "../ui/icons";
import { Forget } from "./forgetting";
import { address, type MemoryHub, useAnswer } from "./hub";
import { PageLink } from "./page-link";
import { counted, moment, ZONE } from "./quantities";
import { Waiting } from "./waiting";
import { outcomeName, someSites } from "./words";
import "./journey.css";
import "./search.css";

interface FoundItem {
  id: string;
  kind: "journey" | "task" | "item";
  title: string;
  summary: string;
  startedAt: string;
  sites: string[];
  pages: { url: string; title: string }[];
  outcome?: string;
  open?: boolean;
  source?: string;
  related?: { id: string; title: string }[];
}

interface Found {
  items: FoundItem[];
  note?: string;
}

const TYPING_MS = 300;
const MOST_PAGES = 3;

interface SearchProps {
  hub: MemoryHub;
  mayForget?: boolean;
  autofocus?: boolean;
  /** Shown while nothing is searched for. */
  children?: ComponentChildren;
}

export function MemorySearch({ autofocus, children, ...rest }: SearchProps): VNode {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), typed ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  }, [typed]);

  function submit(event: Event): void {
    event.preventDefault();
    setQuery(typed.trim());
  }

  return (
    <div class="stack memory-search">
      <search>
        <form onSubmit={submit}>
          <Icon name="search" />
          <input
            class="input"
            type="search"
            name="query"
            value={typed}
            maxLength={500}
            aria-label="Search memory"
            placeholder="Search memory: that boots site last week"
            autocomplete="off"
            ref={autofocus ? takeFocus : undefined}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </form>
      </search>
      {query ? <Results {...rest} query={query} /> : children}
    </div>
  );
}

function takeFocus(input: HTMLInputElement | null): void {
  input?.focus();
}

function Results({ hub, query, mayForget }: SearchProps & { query: string }): VNode {
  const { value, error, stale } = useAnswer<Found>(hub, address("/v1/memory/search", { query, tz: ZONE }));
  if (!value) return <Waiting error={error} />;
  const { items, note } = value;
  return (
    <div class="stack results" aria-busy={stale}>
      <p class="unseen" role="status">
        {counted(items.length, "result")}
      </p>
      <Problem text={error} />
      {items.length === 0 ? (
        <Empty title="Nothing found">
          <Message text={note ?? "Try other words, or leave out the time."} />
        </Empty>
      ) : (
        <ol class="journeys" aria-label="Results">
          {items.map((item) => (
            <Result key={item.id} hub={hub} item={item} mayForget={mayForget} />
          ))}
        </ol>
      )}
      {items.length > 0 && note && (
        <p class="hint">
          <Message text={note} />
        </p>
      )}
    </div>
  );
}

function Result({ hub, item, mayForget }: SearchProps & { item: FoundItem }): VNode {
  const { id, kind, title, summary, startedAt, sites, pages, outcome, source, related } = item;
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
        {origin && <Untrusted text={origin} />}
        {sites.length > 0 && <Site site={someSites(sites, 2)} />}
        {outcome && outcome !== "left" && <span class="journey-outcome">{outcomeName(outcome)}</span>}
      </p>
      {(kind !== "journey" || pages.length === 0) && summary && (
        <p class="hint two-lines">
          <Untrusted text={summary} />
        </p>
      )}
      {pages.slice(0, MOST_PAGES).map((page, index) => (
        <p key={index} class="one-line result-page">
          <PageLink url={page.url} text={page.title} />
        </p>
      ))}
      {related?.map((other) => (
        <p key={other.id} class="hint one-line">
          At the same time: <Untrusted text={other.title} />
        </p>
      ))}
    </li>
  );
}
