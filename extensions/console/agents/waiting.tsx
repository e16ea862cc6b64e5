// What waits for the person: questions from agents, and actions of which nobody knows the result.

import type { VNode } from "preact";
import { ApprovalCard } from "../../shared/agents/approval";
import { Unsettled } from "../../shared/agents/unsettled";
import type {
  ApprovalsAnswer,
  EffectListing,
  EffectPage,
  TaskPage,
  WaitingApproval,
} from "../../shared/api.generated";
import { Empty } from "../../shared/ui/controls";
import type { AgentSettings, Reviewed } from "../../shared/wire";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Part } from "../shell/page";

export function useApprovals(): WaitingApproval[] {
  const path = usePlace().may.seeContent ? "/v1/approvals" : undefined;
  return useResource<ApprovalsAnswer>(path, ["approvals"]).data?.approvals ?? [];
}

export function Approvals({ approvals }: { approvals: WaitingApproval[] }): VNode | null {
  const { api, may } = usePlace();
  const path = approvals.length > 0 ? "/v1/agents/settings" : undefined;
  const locked = useResource<AgentSettings>(path, ["settings"]).data?.lockedTo;
  if (approvals.length === 0) return null;
  const limit = !may.loosen
    ? "Only this browser's own person can answer."
    : locked && "Approvals are locked to one browser. Allow it in that browser's extension.";
  return (
    <Part title={may.loosen ? "Waiting for you" : "Waiting for an answer"}>
      {approvals.map((approval) => (
        <ApprovalCard
          key={approval.id}
          approval={approval}
          asker={approval}
          level={3}
          denyOnly={limit || undefined}
          onAnswer={
            may.loosen
              ? (decision) => api.request("POST", route`/v1/approvals/${approval.id}`, { decision })
              : undefined
          }
        />
      ))}
    </Part>
  );
}

export function NoApprovals(): VNode {
  return (
    <Part title="Approvals">
      <Empty title="Nothing is waiting">When an agent needs a yes, answer here or in the browser.</Empty>
    </Part>
  );
}

export function useUnsettled(): EffectListing[] {
  return useResource<EffectPage>("/v1/effects?state=unsettled", ["effects"]).data?.effects ?? [];
}

export function UnsettledEffects({ effects }: { effects: EffectListing[] }): VNode | null {
  const { api, may } = usePlace();
  const tasks = useResource<TaskPage>(effects.length > 0 ? "/v1/tasks" : undefined, ["tasks"]).data?.tasks;
  if (effects.length === 0) return null;
  return (
    <Part title="Unsettled effects" hint="Did it happen? Until someone says, it is not done again.">
      {effects.map((effect) => (
        <Unsettled
          key={effect.id}
          effect={
            {
              ...effect,
              time: Date.parse(effect.time),
              taskTitle: tasks?.find(({ id }) => id === effect.taskId)?.title,
            } as Reviewed
          }
          onSettle={
            may.loosen
              ? (resolution) => api.request("POST", route`/v1/effects/${effect.id}`, { resolution })
              : undefined
          }
        />
      ))}
    </Part>
  );
}

export function NothingUnsettled(): VNode {
  return (
    <Part title="Unsettled effects">
      <Empty title="Nothing is in doubt">
        If an action's result is ever lost, check the site and say here whether it happened.
      </Empty>
    </Part>
  );
}
