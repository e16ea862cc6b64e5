// Actions of which nobody knows whether they happened. The person can check the site, and say.

import type { VNode } from "preact";
import { useAttempt } from "../ui/attempt";
import { Problem, Site, Untrusted } from "../ui/controls";
import { ArmedButton } from "../ui/guarded-buttons";
import type { Evidence, Reviewed, Settle } from "../wire";
import { Fact } from "./card";
import { RiskBadge } from "./risk";
import { describe, when } from "./wording";

interface UnsettledProps {
  effect: Reviewed;
  /** The control's name. */
  target?: string;
  /** Absent for someone who may only look. */
  onSettle?(resolution: Settle["resolution"]): Promise<unknown>;
}

export function Unsettled({ effect, target, onSettle }: UnsettledProps): VNode {
  const { actionId, site, risk, state, taskTitle, time, evidence, note } = effect;
  const [verb, name] = describe({ tool: effect.tool, target });
  const { run, error } = useAttempt();
  const answer = (resolution: Settle["resolution"]): { "data-action": string; onPress(): void } => ({
    "data-action": resolution,
    onPress: () => run(async () => onSettle?.(resolution)),
  });
  return (
    <article class={risk === "high" ? "prompt grave" : "prompt"} data-effect={actionId}>
      <div class="row prompt-head">
        <h3 class="grow strong">{site ? <Site site={site} /> : "Site not known"}</h3>
        <RiskBadge risk={risk} />
      </div>
      <div class="prompt-body">
        <p class="strong">
          {verb}
          {name && (
            <>
              {" "}
              “<Untrusted text={name} />”
            </>
          )}
          , {when(time, Date.now())}
        </p>
        <p class="hint">
          {state === "needs_review"
            ? "The agent cannot tell whether it worked, and waits for you."
            : "Its result was not seen."}{" "}
          {onSettle && "Check the site before you answer."}
        </p>
        <dl class="asker hint">
          <dt>Seen</dt>
          <dd>
            {findings(evidence).map((finding) => (
              <p key={finding}>
                <Untrusted text={finding} />
              </p>
            ))}
          </dd>
          {note && (
            <>
              <dt>Agent</dt>
              <dd class="two-lines">
                <Untrusted text={note} />
              </dd>
            </>
          )}
          <Fact term="Task" text={taskTitle} />
        </dl>
        {onSettle && (
          <div class="answers">
            <ArmedButton {...answer("happened")}>It happened</ArmedButton>
            <ArmedButton {...answer("did_not_happen")}>It did not</ArmedButton>
          </div>
        )}
        <Problem text={error} />
      </div>
    </article>
  );
}

function findings(evidence: Evidence | undefined): string[] {
  if (!evidence) return ["The browser has not reported"];
  const { requests, socketMessage, navigations, newTabs, downloads } = evidence;
  const lines = [
    ...requests.map(
      ({ method, site, path, status }) =>
        `${method} ${site}${path}, ${status ? `answered ${status}` : "no answer seen"}`,
    ),
    socketMessage && "A message was sent to the site",
    navigations > 0 && "The page changed",
    newTabs > 0 && "A new tab opened",
    downloads > 0 && "A download began",
  ].filter((line) => line !== false);
  return lines.length > 0 ? [...new Set(lines)] : ["No request, which is no proof"];
}
