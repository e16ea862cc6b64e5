import type { VNode } from "preact";
import { Badge, Problem, Site, Untrusted } from "../../../shared/ui/controls";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";
import type { PanelState } from "../../panel";
import { agentsHold, useWebTabs } from "../browser-tabs";
import { useRequest } from "../worker-port";

const CURRENT = { active: true, currentWindow: true };

export function CurrentTab({ state }: { state: PanelState }): VNode | null {
  const { send, error } = useRequest();
  const tabs = useWebTabs(CURRENT);
  if (!tabs) return null;
  const [tab] = tabs;
  if (!tab) return <p class="hint">To hand a tab to an agent, go to a web page first.</p>;
  const held = agentsHold(state, tab.id);
  return (
    <div class="stack">
      <div class="row">
        <div class="grow">
          <p class="strong one-line">
            <Untrusted text={tab.title} />
          </p>
          <p class="hint">
            <Site site={tab.host} />
          </p>
        </div>
        <Badge tone={held ? "caution" : "plain"}>{held ? "With the agent" : "Your tab"}</Badge>
      </div>
      <TrustedButton
        data-action={held ? "take-back" : "hand-over"}
        onPress={() => send({ type: held ? "take_back" : "hand_over", tabId: tab.id })}
      >
        {held ? "Take this tab back" : "Let the agent use this tab"}
      </TrustedButton>
      <Problem text={error} />
    </div>
  );
}
