// The last 7 days: filters, charts, and then each day.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Trace as Days, Stats } from "../api.generated";
import { Empty, Notice, Problem } from "../ui/controls";
import { legible } from "../ui/legible";
import { Day, FIRST_JOURNEYS } from "./day";
import { Clear, type NamedBrowser } from "./forgetting";
import { address, type MemoryHub, useAnswer } from "./hub";
import { Overview } from "./overview";
import { ZONE } from "./quantities";
import { Technical } from "./technical";
import { Waiting } from "./waiting";
import { STATUSES } from "./words";
import "./trace.css";

const UNFILTERED = { browser: "", site: "", status: "" };

interface TraceProps {
  hub: MemoryHub;
  browsers: NamedBrowser[];
  mayForget?: boolean;
  /** In the extension, where clearing also empties the device's log. */
  onDevice?: boolean;
  /** What to do about a trace with nothing in it. */
  whenEmpty: VNode;
}

export function Trace({ hub, browsers, mayForget, onDevice, whenEmpty }: TraceProps): VNode {
  const [filters, setFilters] = useState(UNFILTERED);
  const query = { ...filters, tz: ZONE };
  const trace = useAnswer<Days>(hub, address("/v1/trace", { ...query, limit: FIRST_JOURNEYS }));
  const stats = useAnswer<Stats>(hub, address("/v1/trace/stats", { by: "site", browser: filters.browser }));
  const filtered = Object.values(filters).some(Boolean);
  if (!trace.value && !filtered) return <Waiting error={trace.error} />;

  const { days = [], technical, withheld } = trace.value ?? {};
  const rows = stats.value?.rows ?? [];
  const chosen = browsers.filter(({ id }) => !filters.browser || id === filters.browser);
  const anything = days.length > 0 || filtered || trace.stale || !!technical?.total;
  const filter = (name: keyof typeof filters, label: string, options: [string, string][]): VNode => (
    <Filter
      {...{ name, label, options }}
      value={filters[name]}
      onChange={(value) => setFilters({ ...filters, [name]: value })}
    />
  );
  return (
    <div class="stack trace" aria-busy={trace.stale}>
      {withheld && <Withheld />}
      {anything && (
        <div class="filters">
          {browsers.length > 1 &&
            filter(
              "browser",
              "Browser",
              browsers.map(({ id, name }) => [id, name]),
            )}
          {filter("site", "Site", siteOptions(rows, filters.site))}
          {filter(
            "status",
            "Status",
            Object.entries(STATUSES).map(([status, { label }]) => [status, label]),
          )}
          {mayForget && chosen.length > 0 && <Clear hub={hub} browsers={chosen} onDevice={onDevice} />}
        </div>
      )}
      <Problem text={trace.error ?? stats.error} />
      {days.length > 0 && !filters.status && (
        <Overview days={days} sites={rows.filter(({ key }) => !filters.site || key === filters.site)} />
      )}
      {days.map((day) => (
        <Day key={address(day.day, filters)} hub={hub} day={day} query={query} mayForget={mayForget} />
      ))}
      {trace.value && days.length === 0 && (filtered ? <NoMatch /> : whenEmpty)}
      {technical && anything && <Technical technical={technical} about="that joined no journey" />}
    </div>
  );
}

function siteOptions(rows: Stats["rows"], chosen: string): [string, string][] {
  const sites = new Set([chosen, ...rows.map(({ key }) => key)].filter(Boolean));
  return [...sites].sort().map((site) => [site, site]);
}

interface FilterProps {
  name: string;
  label: string;
  value: string;
  options: [value: string, label: string][];
  onChange(value: string): void;
}

function Filter({ name, label, value, options, onChange }: FilterProps): VNode {
  return (
    <label class="hint strong">
      {label}
      <select
        class="input"
        name={name}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        <option value="">All</option>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {legible(text)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Withheld(): VNode {
  return (
    <Notice tone="plain" icon="info" title="Titles are withheld from your role">
      <p class="hint">
        You see sites, steps, reasons, deliveries and removal counts. The hub sends you no title, search,
        address or excerpt.
      </p>
    </Notice>
  );
}

function NoMatch(): VNode {
  return <Empty title="Nothing in the last 7 days matches">Set a filter back to All to see more.</Empty>;
}
