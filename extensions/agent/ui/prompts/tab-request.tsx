import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Card, Passage } from "../../../shared/agents/card";
import { Empty, Site, Untrusted } from "../../../shared/ui/controls";
import { ArmedButton, TrustedButton } from "../../../shared/ui/guarded-buttons";
import type { PanelState } from "../../panel";
import { agentsHold, useWebTabs } from "../browser-tabs";
import { useRequest } from "../worker-port";
import type { PromptOf } from "./prompts";

const EVERY_TAB = {};

export function TabPrompt({ prompt, state }: { prompt: PromptOf<"tab">; state: PanelState }): VNode {
  const { send, error, setError } = useRequest();
  const [pickedId, pick] = useState<number>();
  const tabs = useWebTabs(EVERY_TAB)?.filter((tab) => !agentsHold(state, tab.id));

  function handOver(): void {
    if (tabs?.some((tab) => tab.id === pickedId))
      void send({ type: "answer_tab", id: prompt.id, tabId: pickedId });
    else setError("Pick a tab first.");
  }

  return (
    <Card
      prompt={prompt}
      heading="An agent asks for one of your tabs"
      error={error}
      answers={
        <>
          {tabs?.length !== 0 && (
            <ArmedButton class="primary" data-action="give-tab" onPress={handOver}>
              Hand it over
            </ArmedButton>
          )}
          <TrustedButton
            class="danger"
            data-action="decline"
            onPress={() => send({ type: "answer_tab", id: prompt.id })}
          >
            Decline
          </TrustedButton>
        </>
      }
    >
      <Passage look="quote" text={prompt.reason} />

      {tabs?.length === 0 ? (
        <Empty title="No tab to hand over">Open the page in a tab, and it appears here.</Empty>
      ) : (
        <div class="tab-picker" role="radiogroup" aria-label="Your tabs">
          {tabs?.map((tab) => (
            <label class="row" key={tab.id}>
              <input
                type="radio"
                name={prompt.id}
                value={tab.id}
                checked={tab.id === pickedId}
                onChange={(event) => {
                  if (event.isTrusted) pick(tab.id);
                  setError(undefined);
                }}
              />
              <span class="grow">
                <span class="one-line">
                  <Untrusted text={tab.title} />
                </span>
                <span class="hint">
                  <Site site={tab.host} />
                </span>
              </span>
            </label>
          ))}
        </div>
      )}
    </Card>
  );
}
