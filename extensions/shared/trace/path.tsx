// A journey drawn as a path: each step with the reason that it joined, and then the end.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { JourneyDetail, Step } from "../api.generated";
import { Site, Untrusted } from "../ui/controls";
import { Icon } from "../ui/icons";
import { total } from "./charts";
import { clock, counted, duration } from "./quantities";
import { StepAnswers, Why } from "./step";
import { foldedIn, outcomeName } from "./words";
import "./path.css";

const AT_ONCE = 50;

export function Path({ journey }: { journey: JourneyDetail }): VNode {
  const { steps = [] } = journey;
  const [shown, setShown] = useState(AT_ONCE);
  return (
    <ol class="path" aria-label="Steps">
      {steps.slice(0, shown).map((step) => (
        <Stop key={step.number} journey={journey} step={step} />
      ))}
      {shown < steps.length && (
        <li class="path-gap">
          <span class="path-node">
            <Icon name="dots" />
          </span>
          <button type="button" class="button quiet small" onClick={() => setShown(shown + AT_ONCE)}>
            Show more of the {counted(steps.length, "step")}
          </button>
        </li>
      )}
      <End journey={journey} />
    </ol>
  );
}

function Stop({ journey, step }: { journey: JourneyDetail; step: Step }): VNode {
  const [open, setOpen] = useState(false);
  const removed = total(step.removals.map(({ count }) => count));
  const facts = [step.activeMs >= 500 && duration(step.activeMs), foldedIn(step)].filter(Boolean);
  const name = step.search ?? step.title;
  return (
    <li class={step.isSearch ? "path-step search" : "path-step"}>
      <span class="path-node" aria-hidden="true">
        {step.isSearch ? <Icon name="search" /> : step.number}
      </span>
      <p class="path-reason">
        <Why reason={step.reason} />
      </p>
      <button
        type="button"
        class="opener"
        data-action="step"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span class="grow">
          <span class="strong two-lines">
            {step.isSearch && (name ? "Searched for " : "A search on ")}
            {step.search ? (
              <q>
                <Untrusted text={step.search} />
              </q>
            ) : (
              <Untrusted text={name || step.site} />
            )}
          </span>
          <span class="hint facts">
            <time dateTime={step.startedAt}>{clock(step.startedAt)}</time>
            {name && <Site site={step.site} />}
            {facts.map((fact) => (
              <span key={fact}>{fact}</span>
            ))}
            {removed > 0 && <span>{counted(removed, "removal")}</span>}
          </span>
        </span>
        <Icon name="forward" />
      </button>
      {open && <StepAnswers journey={journey} step={step} />}
    </li>
  );
}

function End({ journey: { reasons = [], outcome, endedAt } }: { journey: JourneyDetail }): VNode {
  const end = reasons.findLast(({ decision }) => decision === "end");
  if (!outcome) {
    return (
      <li class="path-end unfinished">
        <span class="path-node" />
        <p class="path-reason">It ends after 30 idle minutes.</p>
        <p class="strong">Still open</p>
      </li>
    );
  }
  return (
    <li class="path-end">
      <span class="path-node">
        <Icon name="check" />
      </span>
      <p class="path-reason">{end && <Why reason={end} />}</p>
      <p>
        <span class="strong">{outcomeName(outcome)}</span>{" "}
        {endedAt && <span class="hint">{clock(endedAt)}</span>}
      </p>
    </li>
  );
}
