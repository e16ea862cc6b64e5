// One day of the trace: its removal totals, then its journeys.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Trace, TraceDay } from "../api.generated";
import { Problem, Untrusted } from "../ui/controls";
import { address, type MemoryHub, useLive } from "./hub";
import { JourneyRow } from "./journey";
import { calendarDate, counted, dayName, duration, localDay, spelledOut, startOfDay } from "./quantities";

export const FIRST_JOURNEYS = 15;
const MORE_JOURNEYS = 50;
const MOST_JOURNEYS = 1000;

interface DayProps {
  hub: MemoryHub;
  day: TraceDay;
  /** The trace's filters. */
  query: Record<string, string>;
  mayForget?: boolean;
}

export function Day({ hub, day, query, mayForget }: DayProps): VNode {
  const id = useId();
  const date = localDay(day.day);
  const [limit, setLimit] = useState(FIRST_JOURNEYS);
  const [since, until] = [date.toISOString(), startOfDay(date, 1).toISOString()];
  const path = address("/v1/trace", { ...query, since, until, limit });
  const longer = useLive(hub, path, async () =>
    limit > FIRST_JOURNEYS ? (await hub.request<Trace>("GET", path)).days : undefined,
  );
  const { journeys } = longer.value?.find((other) => other.day === day.day) ?? day;
  const hidden = day.journeyCount - journeys.length;
  return (
    <section class="stack day" aria-labelledby={id} aria-busy={longer.stale}>
      <div class="day-head">
        <h2 id={id}>{dayName(date)}</h2>
        <p class="hint facts">
          {dayName(date) !== calendarDate(date) && <span>{calendarDate(date)}</span>}
          <span>{counted(day.journeyCount, "journey")}</span>
          {day.activeMs >= 500 && <span>{duration(day.activeMs)}</span>}
        </p>
      </div>
      <Totals totals={day.totals} />
      {journeys.length > 0 && (
        <ol class="journeys">
          {journeys.map((journey) => (
            <JourneyRow key={journey.id} hub={hub} journey={journey} mayForget={mayForget} />
          ))}
        </ol>
      )}
      <Problem text={longer.error} />
      {hidden > 0 && limit === MOST_JOURNEYS && (
        <p class="hint">Choose a site to see the day's earlier journeys.</p>
      )}
      {hidden > 0 && limit < MOST_JOURNEYS && (
        <button
          type="button"
          class="button quiet"
          data-action="more"
          onClick={() => setLimit(Math.min(limit + MORE_JOURNEYS, MOST_JOURNEYS))}
        >
          Show earlier journeys ({hidden.toLocaleString("en")})
        </button>
      )}
    </section>
  );
}

function Totals({ totals }: { totals: TraceDay["totals"] }): VNode {
  const kinds = Object.entries(totals).sort(([, a], [, b]) => b - a);
  if (kinds.length === 0) return <p class="hint day-totals">Nothing had to be removed.</p>;
  return (
    <div class="hint day-totals">
      <span aria-hidden="true">Removed</span>
      <ul aria-label="Removed">
        {kinds.map(([kind, count]) => (
          <li key={kind}>
            <Untrusted text={spelledOut(kind)} /> <span class="strong">{count.toLocaleString("en")}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
