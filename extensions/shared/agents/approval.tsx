import type { VNode } from "preact";
import { useAttempt } from "../ui/attempt";
import { Site } from "../ui/controls";
import { ArmedButton, TrustedButton } from "../ui/guarded-buttons";
import type { Approval, Decision } from "../wire";
import { type Asker, Card, Passage } from "./card";
import { RiskBadge } from "./risk";

interface ApprovalProps {
  approval: Omit<Approval, "repeats" | "sources" | "assistant"> & {
    repeats?: string | null;
    assistant?: boolean | null;
  };
  asker: Asker;
  level?: 2 | 3;
  /** Why it cannot be allowed here. */
  denyOnly?: string;
  /** Absent for someone who may only look. */
  onAnswer?(decision: Decision): Promise<unknown>;
}

export function ApprovalCard({ approval, asker, level, denyOnly, onAnswer }: ApprovalProps): VNode {
  const { run, error } = useAttempt();
  const only = onlyYes(approval);
  const onceOnly = only !== undefined;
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
                {only ?? "Allow once"}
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

/** The button's words, where a question takes one kind of yes. */
function onlyYes({ kind, risk, repeats, assistant }: ApprovalProps["approval"]): string | undefined {
  if (kind === "data") return assistant ? "Allow for this chat" : "Allow for this task";
  if (assistant) return kind === "site" ? "Allow this site" : "Approve";
  return kind === "action" && (risk === "high" || repeats) ? "Allow once" : undefined;
}

/** The text opens with the site, which here is the heading. */
function question({ site, text }: Pick<Approval, "site" | "text">): string {
  if (!text.startsWith(`${site}: `)) return text;
  return sentence(text.slice(site.length + 2));
}

function sentence(clause: string): string {
  return clause.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/[^.?!]$/u, "$&.");
}
