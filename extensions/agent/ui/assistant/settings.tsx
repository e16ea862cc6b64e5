import type { VNode } from "preact";
import { AssistantSites } from "../../../shared/agents/policy";
import { AttemptSwitch } from "../../../shared/agents/setting";
import { Problem, Section } from "../../../shared/ui/controls";
import type { PanelState } from "../../panel";
import { ask, rulesOf, useRequest } from "../worker-port";

export function AssistantSettings({ state: { assistant, settings } }: { state: PanelState }): VNode {
  const { send, error } = useRequest();
  return (
    <Section title="Assistant">
      <div class="card">
        <AttemptSwitch
          name="lends"
          label="Let the assistant use this browser"
          hint="Only while the side panel is open. The switch for other agents does not matter to it."
          on={assistant.lends}
          change={(on) => ask({ type: "lends", on })}
        />
        {settings && <AssistantSites rules={rulesOf(settings)} />}
        {assistant.signedIn && (
          <div class="stack">
            <button
              type="button"
              class="button"
              data-action="sign-out"
              onClick={() => send({ type: "sign_out" })}
            >
              Sign out of the assistant
            </button>
            <Problem text={error} />
          </div>
        )}
      </div>
    </Section>
  );
}
