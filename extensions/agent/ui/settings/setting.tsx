// Controls that are bound to one of the hub's settings, and show its refusal.

import type { VNode } from "preact";
import { Choice, type Labelled, Problem, Switch } from "../../../shared/ui/controls";
import type { AgentSettings } from "../../../shared/wire";
import type { PanelRequest } from "../../panel";
import { useRequest } from "../worker-port";

export type NameOf<Value> = {
  [Name in keyof AgentSettings]-?: AgentSettings[Name] extends Value ? Name : never;
}[keyof AgentSettings];

interface RequestSwitchProps extends Labelled {
  name: string;
  on: boolean;
  disabled?: boolean;
  request(on: boolean): PanelRequest;
}

export function RequestSwitch({ name, request, ...rest }: RequestSwitchProps): VNode {
  const { send, error } = useRequest();
  return (
    <div class="stack" data-setting={name}>
      <Switch {...rest} onChange={(on) => send(request(on))} />
      <Problem text={error} />
    </div>
  );
}

interface SettingSwitchProps extends Labelled {
  settings: AgentSettings;
  name: NameOf<boolean>;
  disabled?: boolean;
}

export function SettingSwitch({ settings, ...rest }: SettingSwitchProps): VNode {
  return (
    <RequestSwitch
      {...rest}
      on={settings[rest.name]}
      request={(on) => ({ type: "change_settings", patch: { [rest.name]: on } })}
    />
  );
}

interface SettingChoiceProps extends Labelled {
  settings: AgentSettings;
  name: NameOf<string | undefined>;
  /** The empty value stands for null. */
  options: [value: string, label: string][];
}

export function SettingChoice({ settings, ...rest }: SettingChoiceProps): VNode {
  const { send, error } = useRequest();
  return (
    <div class="stack" data-setting={rest.name}>
      <Choice
        {...rest}
        value={settings[rest.name] ?? ""}
        onChange={(value) => send({ type: "change_settings", patch: { [rest.name]: value || null } })}
      />
      <Problem text={error} />
    </div>
  );
}
