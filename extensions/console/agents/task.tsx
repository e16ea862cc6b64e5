// One task, as it happens.

import type { VNode } from "preact";
import { Step } from "../../shared/agents/step";
import type { Activity, Timeline, WaitingApproval } from "../../shared/api.generated";
import { Badge, Empty, Untrusted } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePaged } from "../api/paged";
import { Facts } from "../parts/list";
import { Ago, duration } from "../parts/time";
import { Loaded, Page, Part } from "../shell/page";
import { CLAIMS, ENDINGS, VERDICTS } from "./task-words";
import { Approvals, UnsettledEffects, useApprovals, useUnsettled } from "./waiting";

const SEEN: Record<string, string> = { passed: "result seen", inconclusive: "it may have run" };

export function Task({ id }: { id: string }): VNode {
  const paged = usePaged<Timeline>(route`/v1/tasks/${id}`, ["tasks", "activity"]);
  const approvals = useApprovals().filter(({ taskId }) => taskId === id);
  const effects = useUnsettled().filter(({ taskId }) => taskId === id);
  const task = paged.data?.[0];
  return (
    <Page
      title={task ? task.title : "Task"}
      back={["/agents", "Agents"]}
      lede={task && <About task={task} />}
    >
      <Loaded resource={paged}>
        {(pages) => (
          <div class="split">
            <div class="stack parts narrow follows">
              <Approvals approvals={approvals} />
              <UnsettledEffects effects={effects} />
              <Result task={pages[0]} />
            </div>
            <Part title="Timeline" actions={pages[0].state === "open" && <span class="live">Live</span>}>
              {paged.more && (
                <button type="button" class="button quiet" onClick={paged.more}>
                  Show earlier steps
                </button>
              )}
              <Steps calls={pages.flatMap((page) => page.timeline).toReversed()} approvals={approvals} />
            </Part>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function About({ task: { keyName, startedAt, endedAt } }: { task: Timeline }): VNode {
  const took = endedAt && `took ${duration(Date.parse(endedAt) - Date.parse(startedAt))}`;
  const started = (
    <>
      started <Ago time={startedAt} />
    </>
  );
  return <Facts facts={[keyName && <Untrusted text={keyName} />, started, took]} />;
}

function Steps({ calls, approvals }: { calls: Activity[]; approvals: WaitingApproval[] }): VNode {
  if (calls.length + approvals.length === 0) {
    return <Empty title="No steps yet">Keep this open: each step shows here as the agent takes it.</Empty>;
  }
  return (
    <div class="timeline" role="log">
      <ol class="actions">
        {calls.map((call) => (
          <Step
            key={call.actionId}
            call={{ ...call, site: call.site ?? undefined, time: Date.parse(call.time) }}
            notes={[duration(call.durationMs), SEEN[call.verification]]}
          />
        ))}
        {approvals.map((approval) => (
          <Step key={approval.id} call={{ ...approval, outcome: "asking", time: Date.now() }} />
        ))}
      </ol>
    </div>
  );
}

function Result({ task }: { task: Timeline }): VNode {
  const { goal, summary, state } = task;
  const claim = CLAIMS[task.outcome ?? ""];
  const verdict = VERDICTS[task.verdict ?? ""];
  const unclaimed =
    state === "open" ? "Nothing yet: the task is open." : `Nothing. ${ENDINGS[task.outcome ?? ""] ?? ""}`;
  return (
    <Part title="Result">
      <dl class="card task-result">
        {goal && (
          <div>
            <dt>Goal</dt>
            <dd>
              <Untrusted text={goal} />
            </dd>
          </div>
        )}
        <div data-part="claim">
          <dt>The agent says</dt>
          <dd class={claim ? "strong" : "hint"}>{claim ?? unclaimed}</dd>
          {summary && (
            <dd class="said">
              <Untrusted text={summary} />
            </dd>
          )}
        </div>
        <div data-part="verdict">
          <dt>Pillion checked</dt>
          {verdict && (
            <dd>
              <Badge tone={verdict[1]}>{verdict[0]}</Badge>
            </dd>
          )}
          <dd class="hint">{verdict?.[2] ?? "The page is checked when the agent says that it is done."}</dd>
        </div>
      </dl>
    </Part>
  );
}
