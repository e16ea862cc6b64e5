// One journey: a row that opens to its path, its memory item and its deliveries.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Delivery, JourneyDetail, JourneyListing } from "../api.generated";
import { Badge, Message, Problem, Site, Untrusted } from "../ui/controls";
import { Icon } from "../ui/icons";
import { Forget } from "./forgetting";
import { type MemoryHub, useAnswer } from "./hub";
import { Path } from "./path";
import { clock, counted, duration, moment } from "./quantities";
import { Technical } from "./technical";
import { Waiting } from "./waiting";
import { outcomeName, STATUSES, someSites, titleOf } from "./words";
import "./journey.css";

interface RowProps {
  hub: MemoryHub;
  journey: JourneyListing;
  mayForget?: boolean;
  startsOpen?: boolean;
}

export function JourneyRow({ hub, journey, mayForget, startsOpen = false }: RowProps): VNode {
  const [open, setOpen] = useState(startsOpen);
  const started = <time dateTime={journey.startedAt}>{clock(journey.startedAt)}</time>;
  if (journey.status === "forgotten") {
    return (
      <li class="journey" data-status="forgotten">
        <p class="journey-head">
          {started} <span>{titleOf(journey)}</span>
        </p>
      </li>
    );
  }
  return (
    <li class="journey" data-status={journey.status} data-journey={journey.id}>
      <div class="journey-head">
        <button
          type="button"
          class="opener"
          data-action="open"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {started}
          <Summary journey={journey} />
          <Icon name="forward" />
        </button>
        {mayForget && <Forget hub={hub} id={journey.id} title={titleOf(journey)} />}
      </div>
      {open && <Opened hub={hub} id={journey.id} />}
    </li>
  );
}

function Summary({ journey }: { journey: JourneyListing }): VNode {
  const { status, title, sites = [], stepCount = 0, activeMs = 0, outcome, imported } = journey;
  return (
    <span class="grow">
      <span class="journey-title">
        <span class="strong two-lines">
          <Untrusted text={titleOf(journey)} />
        </span>
        {status !== "delivered" && <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>}
      </span>
      <span class="hint facts">
        {title && title !== sites.join() && <Site site={someSites(sites)} />}
        {stepCount > 0 && <span>{counted(stepCount, "step")}</span>}
        {activeMs >= 500 && <span>{duration(activeMs)}</span>}
        {imported && <span>Imported</span>}
        <Outcome outcome={outcome} />
      </span>
    </span>
  );
}

/** Having done something stands out; having left goes without saying. */
export function Outcome({ outcome }: { outcome: string | null | undefined }): VNode | null {
  if (!outcome || outcome === "left") return null;
  return <span class={outcome === "read" ? undefined : "journey-outcome"}>{outcomeName(outcome)}</span>;
}

function Opened({ hub, id }: { hub: MemoryHub; id: string }): VNode {
  const { value: journey, error } = useAnswer<JourneyDetail>(hub, `/v1/journeys/${encodeURIComponent(id)}`);
  return (
    <div class="stack journey-body">
      {!journey ? (
        <Waiting error={error} />
      ) : (
        <>
          <Problem text={error} />
          {journey.steps?.length ? (
            <Path journey={journey} />
          ) : (
            <p class="hint">Its steps are gone: they last for 7 quiet days, or until the trace is cleared.</p>
          )}
          <Memory journey={journey} />
          {journey.technical && <Technical technical={journey.technical} about={`of ${journey.id}`} />}
        </>
      )}
    </div>
  );
}

function Memory({ journey: { status, item, deliveries = [] } }: { journey: JourneyDetail }): VNode {
  return (
    <div class="stack journey-memory">
      <p>
        <span class="strong">{STATUSES[status].label}.</span> {STATUSES[status].meaning}
      </p>
      {item?.summary && (
        <p>
          <Untrusted text={item.summary} />
        </p>
      )}
      {deliveries.length > 0 && (
        <ul class="hint" aria-label="Deliveries">
          {deliveries.map((delivery, index) => (
            <li key={index}>
              <Message text={told(delivery)} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

const DELIVERY_STATES = {
  delivered: "delivered to",
  held: "held back from",
  waiting: "waiting for",
  failed: "failed to reach",
};

function told({ time, target, state, attempts = 1, note }: Delivery): string {
  const tries = attempts > 1 ? `, after ${attempts} tries` : "";
  const where = target === "memory" ? "memory" : "the webhook";
  return `${moment(time)}: ${DELIVERY_STATES[state]} ${where}${tries}. ${note ?? ""}`;
}
