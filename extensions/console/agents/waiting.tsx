// What waits for the person: questions from agents, and actions of which nobody knows the result.

import type { VNode } from "preact";
import { ApprovalCard } from "../../shared/agents/approval";
import { Unsettled } from "../../shared/agents/unsettled";
import type { ApprovalsAnswer, EffectPage, WaitingApproval } from "../../shared/api.generated";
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
      <div class="stack part">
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
      </div>
    </Part>
  );
}

export function UnsettledEffects({ taskId }: { taskId?: string }): VNode | null {
  const { api, may } = usePlace();
  const { data } = useResource<EffectPage>("/v1/effects?state=unsettled", ["effects"]);
  const effects = data?.effects.filter((effect) => !taskId || effect.taskId === taskId) ?? [];
  if (effects.length === 0) return null;
  return (
    <Part title="Did it happen?" hint="An unsettled effect is never repeated by itself.">
      <div class="stack part">
        {effects.map((effect) => (
          <Unsettled
            key={effect.id}
            effect={{ ...effect, time: Date.parse(effect.time) } as Reviewed}
            onSettle={
              may.loosen
                ? (resolution) => api.request("POST", route`/v1/effects/${effect.id}`, { resolution })
                : undefined
            }
          />
        ))}
      </div>
    </Part>
  );
}
