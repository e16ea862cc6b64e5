import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ApprovalCard } from "../../../shared/agents/approval";
import type { PanelState, Prompt } from "../../panel";
import { ask } from "../worker-port";
import { HelpPrompt } from "./help";
import { TabPrompt } from "./tab-request";
import "./prompts.css";

export type PromptOf<Type> = Extract<Prompt, { type: Type }>;

/** Oldest first, so that a new prompt never moves the one being read. */
export function Prompts({ state }: { state: PanelState }): VNode | null {
  const list = useRef<HTMLElement>(null);
  const prompts = state.prompts.toSorted((a, b) => a.askedAt - b.askedAt);
  const first = prompts[0]?.id;
  // The person may have scrolled far down. The view moves; focus does not.
  useLayoutEffect(() => void list.current?.closest("main")?.scrollTo(0, 0), [first]);
  if (!first) return null;
  return (
    <section class="stack prompts" aria-label="Waiting for you" ref={list}>
      {/* The key gives each prompt its own buttons, so focus and arming never pass to the next. */}
      {prompts.map((prompt) => (
        <OnePrompt key={prompt.id} prompt={prompt} state={state} />
      ))}
    </section>
  );
}

function OnePrompt({ prompt, state }: { prompt: Prompt; state: PanelState }): VNode {
  switch (prompt.type) {
    case "approval":
      return (
        <ApprovalCard
          approval={prompt.approval}
          asker={prompt}
          onAnswer={(decision) => ask({ type: "answer_approval", id: prompt.id, decision })}
        />
      );
    case "tab":
      return <TabPrompt prompt={prompt} state={state} />;
    case "help":
      return <HelpPrompt prompt={prompt} />;
  }
}
