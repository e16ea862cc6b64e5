import type { VNode } from "preact";
import { Site } from "../../../shared/ui/controls";
import { ArmedButton, TrustedButton } from "../../../shared/ui/guarded-buttons";
import type { Approval, Decision } from "../../../shared/wire";
import { RiskBadge } from "../risk";
import { useRequest } from "../worker-port";
import { Card, Passage, type PromptOf } from "./card";

export function ApprovalPrompt({ prompt }: { prompt: PromptOf<"approval"> }): VNode {
  const { approval } = prompt;
  const { send, error } = useRequest();
  const onceOnly = approval.kind === "action" && (approval.risk === "high" || !!approval.repeats);
  const answer = (decision: Decision): { "data-decision": Decision; onPress(): void } => ({
    "data-decision": decision,
    onPress: () => send({ type: "answer_approval", id: prompt.id, decision }),
  });

  return (
    <Card
      prompt={prompt}
      heading={<Site site={approval.site} />}
      badge={<RiskBadge risk={approval.risk} />}
      grave={approval.risk === "high"}
      error={error}
      answers={
        <>
          {!onceOnly && (
            <ArmedButton class="primary" {...answer("task")}>
              Allow for this task
            </ArmedButton>
          )}
          <ArmedButton class={onceOnly ? "primary" : ""} {...answer("allow")}>
            Allow once
          </ArmedButton>
          {!onceOnly && (
            <ArmedButton class="always" {...answer("always")}>
              <span class="two-lines">
                Always allow on <Site site={approval.site} />
              </span>
            </ArmedButton>
          )}
          <TrustedButton class="danger" {...answer("deny")}>
            Deny
          </TrustedButton>
        </>
      }
    >
      <Passage look="question" text={question(approval)} />
      {approval.reason && <Passage look="hint" text={sentence(approval.reason)} />}
    </Card>
  );
}

/** The text opens with the site, which here is the heading. */
function question({ site, text }: Approval): string {
  if (!text.startsWith(`${site}: `)) return text;
  return sentence(text.slice(site.length + 2));
}

function sentence(clause: string): string {
  return clause.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/[^.?!]$/u, "$&.");
}
