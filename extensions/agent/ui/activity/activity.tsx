import type { VNode } from "preact";
import { SettingSwitch } from "../../../shared/agents/setting";
import type { PanelState } from "../../panel";
import { rulesOf } from "../worker-port";
import { Actions } from "./actions";
import { CurrentTab } from "./current-tab";
import { Review } from "./review";
import { Tasks } from "./tasks";
import "./activity.css";

export function Activity({ state }: { state: PanelState }): VNode {
  const { settings, link } = state;
  return (
    <div class="columns">
      <div class="stack">
        <div class="card">
          {settings && (
            <SettingSwitch
              rules={rulesOf(settings)}
              name="enabled"
              label="Agents"
              hint={agentsHint(state)}
              disabled={link.status !== "online"}
            />
          )}
          <CurrentTab state={state} />
        </div>
        <Review state={state} />
        <Tasks state={state} />
      </div>
      <Actions state={state} />
    </div>
  );
}

function agentsHint({ settings, link }: PanelState): string {
  if (link.status !== "online") return "You can switch this once the hub is back.";
  if (!settings?.enabled) return "Off. Switch on to let agents work.";
  if (settings.browserId && settings.browserId !== link.browserId) {
    return "On, in another browser. Choose this one in Settings.";
  }
  return "On. They work in a window behind yours.";
}
