// Each way of deleting, with a question that says what goes and what stays.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Untrusted } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import { Icon } from "../ui/icons";
import { legible } from "../ui/legible";
import { change, type MemoryHub } from "./hub";

export function Consequences({ goes, stays }: { goes: ComponentChildren; stays: ComponentChildren }): VNode {
  return (
    <dl class="consequences">
      <dt>Goes</dt>
      <dd>{goes}</dd>
      <dt>Stays</dt>
      <dd>{stays}</dd>
    </dl>
  );
}

interface ForgetProps {
  hub: MemoryHub;
  id: string;
  title: string;
  /** An item is what another source added, such as a mail. */
  what?: "journey" | "item";
}

export function Forget({ hub, id, title, what = "journey" }: ForgetProps): VNode {
  const [asking, setAsking] = useState(false);
  const route = what === "journey" ? "/v1/journeys" : "/v1/memory/items";
  return (
    <>
      <button
        type="button"
        class="button quiet small forget"
        data-action="forget"
        aria-label={`Forget ${legible(title).slice(0, 100)}`}
        onClick={() => setAsking(true)}
      >
        <Icon name="trash" />
        <span>Forget</span>
      </button>
      {asking && (
        <Confirm
          title={`Forget this ${what}?`}
          action="Forget"
          onConfirm={() => change(hub, "DELETE", `${route}/${encodeURIComponent(id)}`)}
          onClose={() => setAsking(false)}
        >
          <p class="strong two-lines">
            <Untrusted text={title} />
          </p>
          <Consequences
            goes="All that the hub holds of it, from the trace, memory and search. A webhook is told to drop it too."
            stays={
              what === "journey"
                ? "Its start time, for up to 7 days. The browser's own history is not touched."
                : "The original, wherever it came from."
            }
          />
          <p class="hint">This cannot be undone.</p>
        </Confirm>
      )}
    </>
  );
}

export interface NamedBrowser {
  id: string;
  name: string;
}

interface ClearProps {
  hub: MemoryHub;
  browsers: NamedBrowser[];
  /** In the extension, which also has a log of its own. */
  onDevice?: boolean;
}

export function Clear({ hub, browsers, onDevice }: ClearProps): VNode {
  const [asking, setAsking] = useState(false);
  const only = browsers.length === 1 ? browsers[0] : undefined;
  async function clear(): Promise<void> {
    for (const { id } of browsers)
      await change(hub, "DELETE", `/v1/browsers/${encodeURIComponent(id)}/trace`);
  }
  return (
    <>
      <button type="button" class="button" data-action="clear" onClick={() => setAsking(true)}>
        Clear trace
      </button>
      {asking && (
        <Confirm title="Clear the trace?" action="Clear" onConfirm={clear} onClose={() => setAsking(false)}>
          {!onDevice && (
            <p class="strong two-lines">
              {only ? <Untrusted text={only.name} /> : `All ${browsers.length} browsers`}
            </p>
          )}
          <Consequences
            goes={`Raw events, removal entries and delivery history${
              onDevice ? ", and this device's log of what it kept back" : ""
            }. Finished journeys leave the trace.`}
            stays="Memory and the list of journeys: you and your agents can still find them. Open journeys go on."
          />
          <p class="hint">To take a journey out of memory, forget it instead.</p>
        </Confirm>
      )}
    </>
  );
}
