import type { VNode } from "preact";
import { useAttempt } from "../ui/attempt";
import { Site } from "../ui/controls";
import { ArmedButton, TrustedButton } from "../ui/guarded-buttons";
import type { Approval, Decision } from "../wire";
import { type Asker, Card, Passage } from "./card";
import { RiskBadge } from "./risk";

interface ApprovalProps {
  approval: Omit<Approval, "repeats" | "sources"> & { repeats?: string | null };
  asker: Asker;
  level?: 2 | 3;
  /** Why it cannot be allowed here. */
  denyOnly?: string;
  /** Absent for someone who may only look. */
  onAnswer?(decision: Decision): Promise<unknown>;
}

export function ApprovalCard({ approval, asker, level, denyOnly, onAnswer }: ApprovalProps): VNode {
  const { run, error } = useAttempt();
  const carries = approval.kind === "data";
  const onceOnly =
    carries || (approval.kind === "action" && (approval.risk === "high" || !!approval.repeats));
  const answer = (decision: Decision): { "data-decision": Decision; onPress(): void } => ({
    "data-decision": decision,
    onPress: () => run(async () => onAnswer?.(decision)),
  });

  return (
    <Card
      prompt={{ ...asker, type: "approval" }}
      level={level}
      heading={<Site site={approval.site} />}
      badge={<RiskBadge risk={approval.risk} />}
      grave={approval.risk === "high"}
      error={error}
      answers={
        onAnswer && (
          <>
            {!onceOnly && !denyOnly && (
              <ArmedButton class="primary" {...answer("task")}>
                Allow for this task
              </ArmedButton>
            )}
            {!denyOnly && (
              <ArmedButton class={onceOnly ? "primary" : ""} {...answer("allow")}>
                {carries ? "Allow for this task" : "Allow once"}
              </ArmedButton>
            )}
            {!onceOnly && !denyOnly && (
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
        )
      }
    >
      <Passage look="question" text={question(approval)} />
      {approval.reason && <Passage look="hint" text={sentence(approval.reason)} />}
      {denyOnly && <p class="hint strong">{denyOnly}</p>}
    </Card>
  );
}

/** The text opens with the site, which here is the heading. */
function question({ site, text }: Pick<Approval, "site" | "text">): string {
  if (!text.startsWith(`${site}: `)) return text;
  return sentence(text.slice(site.length + 2));
}

function sentence(clause: string): string {
  return clause.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/[^.?!]$/u, "$&.");
}
