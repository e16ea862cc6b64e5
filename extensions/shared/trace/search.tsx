// Searches memory as the person types.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Found } from "../api.generated";
import { Empty, Message, Problem } from "../ui/controls";
import { Icon } from "../ui/icons";
import { address, type MemoryHub, useAnswer } from "./hub";
import { counted, ZONE } from "./quantities";
import { Result } from "./result";
import { Waiting } from "./waiting";
import "./journey.css";
import "./search.css";

const TYPING_MS = 300;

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
