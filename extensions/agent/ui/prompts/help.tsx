import type { VNode } from "preact";
import { Card, Passage } from "../../../shared/agents/card";
import { Badge, Site } from "../../../shared/ui/controls";
import { ArmedButton, TrustedButton } from "../../../shared/ui/guarded-buttons";
import type { AskUser } from "../../../shared/wire";
import { useRequest } from "../worker-port";
import type { PromptOf } from "./prompts";

const NEEDS: Record<AskUser["need"], string> = {
  login: "The agent needs you to sign in",
  captcha: "The agent needs you to solve a CAPTCHA",
  payment: "The agent needs you to make a payment",
  form_field: "The agent needs you to fill in a field",
  consent: "The agent needs your consent",
  other: "The agent needs your help",
};

export function HelpPrompt({ prompt }: { prompt: PromptOf<"help"> }): VNode {
  const { send, error } = useRequest();
  const answer = (done: boolean): Promise<boolean> => send({ type: "answer_help", id: prompt.id, done });
  return (
    <Card
      prompt={prompt}
      heading={<Site site={prompt.site} />}
      badge={<Badge tone="caution">Your turn</Badge>}
      error={error}
      answers={
        <>
          <TrustedButton
            class="primary"
            data-action="show-tab"
            onPress={() => send({ type: "show_tab", tabId: prompt.tabId })}
          >
            Show the tab
          </TrustedButton>
          <ArmedButton data-action="done" onPress={() => answer(true)}>
            Done
          </ArmedButton>
          <TrustedButton class="danger" data-action="cannot" onPress={() => answer(false)}>
            Can't
          </TrustedButton>
        </>
      }
    >
      <p class="question">{NEEDS[prompt.need]}</p>

      <Passage look="quote" text={prompt.what} />

      <p class="hint">It sees nothing of what you type.</p>
    </Card>
  );
}
