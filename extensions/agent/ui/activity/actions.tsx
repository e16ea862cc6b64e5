import type { VNode } from "preact";
import { Step } from "../../../shared/agents/step";
import { Empty, Section, Untrusted } from "../../../shared/ui/controls";
import type { PanelState } from "../../panel";
import { rulesOf } from "../worker-port";
import { Exemption } from "./exemption";

export function Actions({ state: { actions, settings } }: { state: PanelState }): VNode {
  return (
    <Section title="Actions">
      {actions.length === 0 ? (
        <Empty title="No actions yet">Keep this open to watch each step an agent takes, as it happens.</Empty>
      ) : (
        <ol class="actions">
          {actions.map((action, index) => (
            <Step
              key={action.id}
              call={action}
              run={
                action.taskTitle !== actions[index - 1]?.taskTitle && <Untrusted text={action.taskTitle} />
              }
            >
              {action.sensitiveHost && settings && (
                <Exemption host={action.sensitiveHost} rules={rulesOf(settings)} />
              )}
            </Step>
          ))}
        </ol>
      )}
    </Section>
  );
}
