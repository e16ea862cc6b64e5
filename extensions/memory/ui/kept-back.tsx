// The device's own log of what it did not send.

import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../../shared/trace/hub";
import { clock, dayName, spelledOut } from "../../shared/trace/quantities";
import { Waiting } from "../../shared/trace/waiting";
import { Empty, Site, Untrusted } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import type { LogEntry } from "../panel";
import { ask, hub, readAgain } from "./worker";

const AT_ONCE = 100;

export function KeptBack(): VNode {
  const { value: entries, error } = useLive(hub, "", () => ask({ type: "read_log" }));
  const [shown, setShown] = useState(AT_ONCE);
  if (!entries) return <Waiting error={error} />;
  if (entries.length === 0) {
    return (
      <Empty title="Nothing was kept back">
        Visit a sign-in page or a site set to Never, and it is noted here, without its address.
      </Empty>
    );
  }
  const days = Map.groupBy(entries.slice(0, shown), ({ time }) => dayName(new Date(time)));
  return (
    <div class="stack journey-list">
      {[...days].map(([day, ofDay]) => (
        <Fragment key={day}>
          <h3 class="section-title">{day}</h3>
          <ol class="journeys kept-back">
            {ofDay.map((entry, index) => (
              <Entry key={index} {...entry} />
            ))}
          </ol>
        </Fragment>
      ))}
      <div class="pager">
        <EmptyLog />
        {shown < entries.length && (
          <button type="button" class="button" onClick={() => setShown(shown + AT_ONCE)}>
            Show earlier entries ({(entries.length - shown).toLocaleString("en")})
          </button>
        )}
      </div>
    </div>
  );
}

function Entry({ time, site, kind, reason, count }: LogEntry): VNode {
  return (
    <li>
      <time class="hint" dateTime={new Date(time).toISOString()}>
        {clock(time)}
      </time>
      <span>{site ? <Site site={site} /> : "A private window"}</span>
      <span>
        <span class="strong">
          {kind === "page" ? "The whole page" : spelledOut(kind)}
          {count > 1 && ` × ${count}`}
        </span>{" "}
        <span class="hint">
          <Untrusted text={`(${reason})`} />
        </span>
      </span>
    </li>
  );
}

function EmptyLog(): VNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="button" data-action="clear-log" onClick={() => setAsking(true)}>
        Empty the log
      </button>
      {asking && (
        <Confirm
          title="Empty the log?"
          action="Empty"
          onConfirm={() => ask({ type: "clear_log" }).then(readAgain)}
          onClose={() => setAsking(false)}
        >
          <p>It exists on this device only. The trace and memory stay as they are.</p>
        </Confirm>
      )}
    </>
  );
}
