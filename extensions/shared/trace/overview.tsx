// The week at a glance.

import type { VNode } from "preact";
import type { Stats, TraceDay } from "../api.generated";
import { Bars, Columns, total } from "./charts";
import { counted, duration, localDay, spelledOut, startOfDay } from "./quantities";

const WEEKDAY = new Intl.DateTimeFormat("en", { weekday: "short" });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function Overview({ days, sites }: { days: TraceDay[]; sites: Stats["rows"] }): VNode {
  const counts = new Map(days.map(({ day, journeyCount }) => [localDay(day).getTime(), journeyCount]));
  // Seven times 24 hours reach into an eighth day.
  const span = counts.has(startOfDay(new Date(), -7).getTime()) ? 8 : 7;
  const week = Array.from({ length: span }, (_, index) => startOfDay(new Date(), index + 1 - span));
  const kinds = Map.groupBy(
    days.flatMap(({ totals }) => Object.entries(totals)),
    ([kind]) => kind,
  );
  const removals = [...kinds].map(([kind, entries]) => ({
    label: spelledOut(kind),
    amount: total(entries.map(([, count]) => count)),
  }));
  return (
    <div class="charts">
      <Columns
        title="Journeys by day"
        figure={counted(total([...counts.values()]), "journey")}
        data={week.map((day) => ({ label: WEEKDAY.format(day), amount: counts.get(day.getTime()) ?? 0 }))}
        written={COMPACT.format}
      />
      <Bars
        title="Time by site"
        figure={duration(total(sites.map(({ activeMs }) => activeMs)))}
        data={sites.map(({ key, activeMs }) => ({ label: key, amount: activeMs }))}
        written={duration}
        empty="Time counts while a tab is in front and you are there."
      />
      <Bars
        title="Removals by kind"
        figure={counted(total(removals.map(({ amount }) => amount)), "removal")}
        data={removals}
        written={(count) => count.toLocaleString("en")}
        empty="Nothing had to be removed. Secrets and personal details are counted here, and never stored."
      />
    </div>
  );
}
