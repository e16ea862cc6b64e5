// Journeys of any age, a page at a time.

import { Fragment, type VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { JourneyPage } from "../api.generated";
import { Empty, Problem } from "../ui/controls";
import { Icon } from "../ui/icons";
import { address, type MemoryHub, useAnswer } from "./hub";
import { JourneyRow } from "./journey";
import { dayName, localDay, startOfDay } from "./quantities";
import { Waiting } from "./waiting";

const PAGE = 20;

interface ListProps {
  hub: MemoryHub;
  browser?: string;
  today?: boolean;
  mayForget?: boolean;
}

export function JourneyList({ today, ...rest }: ListProps): VNode {
  const [day, setDay] = useState("");
  const until = day && startOfDay(localDay(day), 1).toISOString();
  const since = today ? startOfDay(new Date()).toISOString() : undefined;
  const jump = !today && (
    <div class="filters">
      <label class="hint strong">
        On or before
        <input
          class="input"
          type="date"
          name="until"
          min="1970-01-02"
          max="2099-12-31"
          onChange={({ currentTarget }) => setDay(currentTarget.validity.valid ? currentTarget.value : "")}
        />
      </label>
    </div>
  );
  return <Pages {...rest} since={since} until={until} jump={jump} />;
}

interface PagesProps extends ListProps {
  since: string | undefined;
  until: string;
  jump: VNode | false;
}

function Pages({ hub, browser, mayForget, since, until, jump }: PagesProps): VNode {
  const first = address("/v1/journeys", { browser, since, until, limit: PAGE });
  const [turned, setTurned] = useState({ first, cursors: [] as string[] });
  const cursors = turned.first === first ? turned.cursors : [];
  const path = address("/v1/journeys", { browser, since, until, limit: PAGE, cursor: cursors.at(-1) });
  const { value: page, error, stale } = useAnswer<JourneyPage>(hub, path);
  const top = useRef<HTMLDivElement>(null);
  if (!page) return <Waiting error={error} />;

  function turn(to: string[]): void {
    if (stale) return;
    setTurned({ first, cursors: to });
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView({ block: "start" });
  }

  const { journeys, nextCursor } = page;
  const days = Map.groupBy(journeys, ({ startedAt }) => dayName(new Date(startedAt)));
  return (
    <div class="stack journey-list" ref={top} tabIndex={-1} aria-busy={stale}>
      {(nextCursor || cursors.length > 0 || until) && jump}
      <Problem text={error} />
      {journeys.length === 0 && <NoJourneys today={!!since} earlier={!!until || cursors.length > 0} />}
      {[...days].map(([day, ofDay]) => (
        <Fragment key={day}>
          {!since && <p class="section-title">{day}</p>}
          <ol class="journeys" aria-label={day}>
            {ofDay.map((journey) => (
              <JourneyRow key={journey.id} hub={hub} journey={journey} mayForget={mayForget} />
            ))}
          </ol>
        </Fragment>
      ))}
      {(nextCursor || cursors.length > 0) && (
        <div class="pager">
          <button
            type="button"
            class="button"
            data-action="newer"
            disabled={cursors.length === 0}
            onClick={() => turn(cursors.slice(0, -1))}
          >
            <Icon name="back" /> Newer
          </button>
          <span class="hint" role="status">
            Page {cursors.length + 1}
          </span>
          <button
            type="button"
            class="button"
            data-action="older"
            disabled={!nextCursor}
            onClick={() => nextCursor && turn([...cursors, nextCursor])}
          >
            Older <Icon name="forward" />
          </button>
        </div>
      )}
    </div>
  );
}

function NoJourneys({ today, earlier }: { today: boolean; earlier: boolean }): VNode {
  if (earlier)
    return <Empty title="No journeys that far back">Go to newer ones, or choose a later day.</Empty>;
  return (
    <Empty title={today ? "No journeys today" : "No journeys yet"}>
      Choose a level in the Memory extension and browse as usual: what you set out to do appears here.
    </Empty>
  );
}
