// One of an agent's calls, as a step on the road of its task. It goes in an `<ol class="actions">`.

import type { ComponentChildren, VNode } from "preact";
import { Site, Untrusted } from "../ui/controls";
import { Icon } from "../ui/icons";
import type { Risk } from "../wire";
import { RISK_NAMES } from "./risk";
import { describe, OUTCOMES, type Outcome, when } from "./wording";
import "./step.css";

export interface Call {
  /** Epoch milliseconds. */
  time: number;
  tool: string;
  site?: string;
  risk: Risk;
  outcome: Outcome;
  /** The control's name. */
  target?: string;
}

interface StepProps {
  call: Call;
  /** Above the first of a run of steps from one task. */
  run?: ComponentChildren;
  /** They join the line of details. */
  notes?: (string | undefined)[];
  children?: ComponentChildren;
}

export function Step({ call, run, notes = [], children }: StepProps): VNode {
  const [words, target] = describe(call);
  const [outcome, tone, icon] = OUTCOMES[call.outcome];
  return (
    <li class={`tone-${tone}`} data-outcome={call.outcome}>
      {run && <p class="hint strong one-line run">{run}</p>}
      <div class="action">
        <span class="disc">
          <Icon name={icon} />
        </span>
        <p class="two-lines">
          {words}{" "}
          {target && (
            <q class="strong">
              <Untrusted text={target} />
            </q>
          )}
        </p>
        <time class="hint" dateTime={new Date(call.time).toISOString()}>
          {when(call.time, Date.now())}
        </time>
        <p class="hint details">
          <span class="outcome">{outcome}</span> <span data-risk={call.risk}>{RISK_NAMES[call.risk]}</span>{" "}
          {call.site && <Site site={call.site} />}{" "}
          {notes.flatMap((note) => (note ? [<span key={note}>{note}</span>, " "] : []))}
        </p>
        {children}
      </div>
    </li>
  );
}
