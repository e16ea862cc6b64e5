// What an opened step answers.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { JourneyDetail, RemovalEntry, Step } from "../api.generated";
import { Untrusted } from "../ui/controls";
import { PageLink } from "./page-link";
import { clock, counted, duration, spelledOut } from "./quantities";
import { foldedIn, removedWhere } from "./words";

interface StepProps {
  journey: JourneyDetail;
  step: Step;
}

export function StepAnswers({ journey, step }: StepProps): VNode {
  return (
    <dl class="step-answers">
      <Answer question="What was done here?">
        <Actions step={step} />
      </Answer>
      <Answer question="What was kept, and what was dropped?">
        <ul class="kept" aria-label="Kept">
          {step.kept.map((sort) => (
            <li key={sort}>{spelledOut(sort)}</li>
          ))}
        </ul>
        <Removals entries={step.removals} />
      </Answer>
      <Answer question="Why is it in this journey?">
        <Place journey={journey} step={step} />
      </Answer>
      <Answer question="What does memory hold of it?">
        <Remembered journey={journey} step={step} />
      </Answer>
    </dl>
  );
}

function Answer({ question, children }: { question: string; children: ComponentChildren }): VNode {
  return (
    <div>
      <dt>{question}</dt>
      <dd class="stack">{children}</dd>
    </div>
  );
}

function Actions({ step }: { step: Step }): VNode {
  return (
    <>
      <p>{step.activeMs > 0 ? `Active for ${duration(step.activeMs)}.` : "No active time was counted."}</p>
      {step.actions.length === 0 && <p class="hint">Nothing else was recorded.</p>}
      {step.actions.length > 0 && (
        <ol class="step-actions">
          {step.actions.map(({ time, text, detail }, index) => (
            <li key={index}>
              <time dateTime={time}>{clock(time)}</time>
              <span>
                <Untrusted text={text} />
                {detail && (
                  <span class="strong">
                    {" "}
                    <Untrusted text={detail} />
                  </span>
                )}
              </span>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function Removals({ entries }: { entries: RemovalEntry[] }): VNode {
  if (entries.length === 0) return <p class="hint">Nothing had to be removed.</p>;
  return (
    <ul class="dropped" aria-label="Dropped">
      {entries.map(({ kind, reason, side, field, count }, index) => (
        <li key={index}>
          <span class="strong">
            <Untrusted text={spelledOut(kind)} />
            {count > 1 && ` × ${count}`}
          </span>{" "}
          <span class="hint">
            <Untrusted text={`${removedWhere(side, field)}. Reason: ${reason}.`} />
          </span>
        </li>
      ))}
    </ul>
  );
}

export function Why({ reason }: { reason: Step["reason"] }): VNode {
  // Its first word is the decision: started, joined or finalised.
  const [, decision, rest] = reason.text.split(/^(\S+)/);
  return (
    <>
      <span class="strong">{decision}</span>
      {reason.evidence ? rest?.replace(/\.$/, ":") : rest}
      {reason.evidence && (
        <>
          {" "}
          <q>
            <Untrusted text={reason.evidence} />
          </q>
        </>
      )}
    </>
  );
}

function Place({ journey, step }: StepProps): VNode {
  const folded = foldedIn(step);
  const next = (journey.steps ?? []).filter(({ ledBy }) => ledBy === step.number);
  return (
    <>
      <p>
        <Why reason={step.reason} />
      </p>
      <p class="hint">
        Step {step.number} of {journey.stepCount}
        {step.ledBy ? `, reached from step ${step.ledBy}` : ""}.
        {next.length === 1 && ` It led to step ${next[0]?.number}.`}
        {next.length > 1 && ` It led to ${counted(next.length, "other step")}.`}
        {folded && ` It takes in ${folded}.`}
      </p>
    </>
  );
}

function Remembered({ journey, step }: StepProps): VNode {
  if (journey.withheld) return <p class="hint">Your role does not show the memory item.</p>;
  return (
    <>
      {journey.status === "held" && <p class="hint">Nothing yet. Once it is delivered:</p>}
      {step.search && (
        <p>
          The search{" "}
          <q>
            <Untrusted text={step.search} />
          </q>
        </p>
      )}
      {step.url ? (
        <p class="two-lines">
          <PageLink url={step.url} />
        </p>
      ) : (
        <p class="hint">The site and the time, and nothing more.</p>
      )}
      {step.notes?.map((note, index) => (
        <p key={index}>
          <Untrusted text={note} />
        </p>
      ))}
      {step.excerpt && <Excerpt text={step.excerpt} />}
    </>
  );
}

const OPENING = 240;

function Excerpt({ text }: { text: string }): VNode {
  const [whole, setWhole] = useState(false);
  const cut = !whole && text.length > OPENING;
  return (
    <blockquote>
      <Untrusted text={cut ? `${[...text].slice(0, OPENING).join("")}…` : text} />
      {text.length > OPENING && (
        <button type="button" class="button quiet small" onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : "Show all that was kept"}
        </button>
      )}
    </blockquote>
  );
}
