import type { VNode } from "preact";
import { Unsettled } from "../../../shared/agents/unsettled";
import { Section } from "../../../shared/ui/controls";
import type { PanelState } from "../../panel";
import { ask } from "../worker-port";

export function Review({ state: { unsettled, actions } }: { state: PanelState }): VNode | null {
  if (unsettled.length === 0) return null;
  return (
    <Section title="Did it happen?">
      {unsettled.map((effect) => (
        <Unsettled
          key={effect.actionId}
          effect={effect}
          target={actions.find(({ id }) => id === effect.actionId)?.target}
          onSettle={(resolution) => ask({ type: "settle", actionId: effect.actionId, resolution })}
        />
      ))}
    </Section>
  );
}
