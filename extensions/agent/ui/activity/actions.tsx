import type { VNode } from "preact";
import { Empty, Problem, Section, Site, Untrusted } from "../../../shared/ui/controls";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";
import { Icon } from "../../../shared/ui/icons";
import type { AgentSettings } from "../../../shared/wire";
import type { ActionEntry, PanelState } from "../../panel";
import { RISK_NAMES } from "../risk";
import { useRequest } from "../worker-port";
import { describe, OUTCOMES, when } from "./wording";

export function Actions({ state: { actions, settings } }: { state: PanelState }): VNode {
  return (
    <Section title="Actions">
      {actions.length === 0 ? (
        <Empty title="No actions yet">Keep this open to watch each step an agent takes, as it happens.</Empty>
      ) : (
        <ol class="actions">
          {actions.map((action, index) => (
            <Action
              key={action.id}
              action={action}
              settings={settings}
              opensRun={action.taskTitle !== actions[index - 1]?.taskTitle}
            />
          ))}
        </ol>
      )}
    </Section>
  );
}

interface ActionProps {
  action: ActionEntry;
  settings: AgentSettings | undefined;
  /** The first of a run of actions from one task. */
  opensRun: boolean;
}

function Action({ action, settings, opensRun }: ActionProps): VNode {
  const [words, target] = describe(action);
  const [outcome, tone, icon] = OUTCOMES[action.outcome];
  return (
    <li class={`tone-${tone}`} data-outcome={action.outcome}>
      {opensRun && (
        <p class="hint strong one-line run">
          <Untrusted text={action.taskTitle} />
        </p>
      )}
      <div class="action">
        <span class="disc">
          <Icon name={icon} />
        </span>
        <p class="two-lines">
          {words}{" "}
          {target && (
            <q class="strong">
              <Untrusted text={target} />
            </q>
          )}
        </p>
        <time class="hint" dateTime={new Date(action.time).toISOString()}>
          {when(action.time, Date.now())}
        </time>
        <p class="hint details">
          <span class="outcome">{outcome}</span>{" "}
          <span data-risk={action.risk}>{RISK_NAMES[action.risk]}</span>{" "}
          {action.site && <Site site={action.site} />}
        </p>
        {action.sensitiveHost && settings && <Exemption host={action.sensitiveHost} settings={settings} />}
      </div>
    </li>
  );
}

function Exemption({ host, settings }: { host: string; settings: AgentSettings }): VNode {
  const { send, error } = useRequest();
  const exempt = settings.sensitiveAllowed;
  if (exempt.includes(host)) {
    return (
      <p class="hint exemption">
        <Site site={host} /> is now exempt. Ask the agent to try again.
      </p>
    );
  }
  return (
    <div class="stack exemption">
      <TrustedButton
        class="small"
        data-action="exempt"
        onPress={() => send({ type: "change_settings", patch: { sensitiveAllowed: [...exempt, host] } })}
      >
        <span>
          Allow agents on <Site site={host} />
        </span>
      </TrustedButton>
      <Problem text={error} />
    </div>
  );
}
