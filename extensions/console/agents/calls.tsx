import type { VNode } from "preact";
import { RISK_NAMES } from "../../shared/agents/risk";
import { describe, OUTCOMES, when } from "../../shared/agents/wording";
import type { Activity, ActivityPage } from "../../shared/api.generated";
import { Empty, Site, Untrusted } from "../../shared/ui/controls";
import { route } from "../api/client";
import { useResource } from "../api/resource";
import { Loaded, Part } from "../shell/page";
import { Link } from "../shell/router";

export function Calls(): VNode {
  const resource = useResource<ActivityPage>("/v1/activity", ["activity"]);
  return (
    <Part title="Newest calls" hint="The last 50. What was typed or read is never kept.">
      <Loaded resource={resource}>
        {({ activity }) =>
          activity.length === 0 ? (
            <Empty title="No calls yet">Keep this open to see each call as an agent makes it.</Empty>
          ) : (
            <div class="card calls">
              <table>
                <thead>
                  <tr>
                    <th scope="col">Call</th>
                    <th scope="col">Outcome</th>
                    <th scope="col">Time</th>
                  </tr>
                </thead>
                <tbody>{activity.map(callRow)}</tbody>
              </table>
            </div>
          )
        }
      </Loaded>
    </Part>
  );
}

function callRow({ actionId, taskId, tool, site, risk, outcome, time, keyName }: Activity): VNode {
  const [text, tone] = OUTCOMES[outcome];
  const words = <Untrusted text={describe({ tool })[0]} />;
  return (
    <tr key={actionId} class={`tone-${tone}`} data-outcome={outcome}>
      <td title={`${tool}, by ${keyName}`}>
        {taskId ? <Link to={route`/agents/tasks/${taskId}`}>{words}</Link> : words}{" "}
        <span class="hint">{site && <Site site={site} />}</span>{" "}
        {risk !== "low" && <span class={`hint risk ${risk}`}>{RISK_NAMES[risk]}</span>}
      </td>
      <td class="call-outcome">{text}</td>
      <td class="hint">
        <time dateTime={time}>{when(Date.parse(time), Date.now())}</time>
      </td>
    </tr>
  );
}
