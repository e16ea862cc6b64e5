// Raw events, which the hub sends to owners and admins alone.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Technical as Events, RawEvent } from "../api.generated";
import { Site } from "../ui/controls";
import { counted, moment } from "./quantities";

const AT_ONCE = 50;

interface TechnicalProps {
  technical: Events;
  /** Which events these are. */
  about: string;
}

export function Technical({ technical: { events, total }, about }: TechnicalProps): VNode {
  const [shown, setShown] = useState(0);
  return (
    <details class="technical" onToggle={({ currentTarget }) => setShown(currentTarget.open ? AT_ONCE : 0)}>
      <summary>
        <span class="strong">Technical</span>{" "}
        <span class="hint">
          {counted(total, "raw event")} {about}
        </span>
      </summary>
      {events.length === 0 && (
        <p class="hint">Raw events are kept for 7 days, or until the trace is cleared.</p>
      )}
      <ol>
        {events.slice(0, shown).map((event) => (
          <Raw key={`${event.browserId} ${event.id}`} raw={event} />
        ))}
      </ol>
      {shown < events.length ? (
        <button type="button" class="button quiet small" onClick={() => setShown(shown + AT_ONCE)}>
          Show more events
        </button>
      ) : (
        total > events.length && <p class="hint">These are the newest {counted(events.length, "event")}.</p>
      )}
    </details>
  );
}

/** Characters that would reorder or hide text are written as escapes, so the JSON stays exact. */
function exact(raw: RawEvent): string {
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(raw, null, 2).replace(/[\p{Bidi_Control}\u2028\u2029]/gu, escaped);
}

function Raw({ raw }: { raw: RawEvent }): VNode {
  return (
    <li>
      <details>
        <summary>
          <code>#{raw.id}</code> <span class="strong">{raw.kind}</span> <Site site={raw.site} />{" "}
          <span class="hint">{moment(raw.time)}</span>
        </summary>
        <pre dir="ltr">{exact(raw)}</pre>
      </details>
    </li>
  );
}
