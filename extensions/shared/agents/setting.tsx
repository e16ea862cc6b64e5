// Controls that are bound to one of the hub's settings, and show its refusal.

import type { VNode } from "preact";
import { useAttempt } from "../ui/attempt";
import { Badge, Choice, type Labelled, Problem, Switch } from "../ui/controls";
import type { AgentSettings } from "../wire";

export type NameOf<Value> = {
  [Name in keyof AgentSettings]-?: AgentSettings[Name] extends Value ? Name : never;
}[keyof AgentSettings];

export type SettingsPatch = { [Name in keyof AgentSettings]?: AgentSettings[Name] | null };

/** The settings, and the way to change them from where they are shown. */
export interface Rules {
  settings: AgentSettings;
  /** Rejects with a sentence for the person. */
  change(patch: SettingsPatch): Promise<unknown>;
  /** What would loosen a setting is not offered. */
  tightenOnly?: boolean;
  /** Values are shown as words, with no control. */
  lookOnly?: boolean;
}

interface AttemptSwitchProps extends Labelled {
  name: string;
  on: boolean;
  disabled?: boolean;
  change(on: boolean): Promise<unknown>;
}

export function AttemptSwitch({ name, change, ...rest }: AttemptSwitchProps): VNode {
  const { run, error } = useAttempt();
  return (
    <div class="stack" data-setting={name}>
      <Switch {...rest} onChange={(on) => run(() => change(on))} />
      <Problem text={error} />
    </div>
  );
}

function Stated({ label, hint, value }: Labelled & { value: string }): VNode {
  return (
    <div class="row grow">
      <div class="grow">
        <p class="strong">{label}</p>
        <p class="hint">{hint}</p>
      </div>
      <Badge tone="plain">{value}</Badge>
    </div>
  );
}

interface SettingSwitchProps extends Labelled {
  rules: Rules;
  name: NameOf<boolean>;
  disabled?: boolean;
}

/** For a setting that is looser when it is on. */
export function SettingSwitch({ rules, disabled, ...rest }: SettingSwitchProps): VNode {
  const on = rules.settings[rest.name];
  if (rules.lookOnly) return <Stated {...rest} value={on ? "On" : "Off"} />;
  return (
    <AttemptSwitch
      {...rest}
      on={on}
      disabled={disabled || (rules.tightenOnly && !on)}
      change={(next) => rules.change({ [rest.name]: next })}
    />
  );
}

interface SettingChoiceProps extends Labelled {
  rules: Rules;
  name: NameOf<string | undefined>;
  /** From the loosest to the tightest. The empty value stands for null. */
  options: [value: string, label: string][];
}

export function SettingChoice({ rules, options, ...rest }: SettingChoiceProps): VNode {
  const { run, error } = useAttempt();
  const value = rules.settings[rest.name] ?? "";
  const offered = options.slice(rules.tightenOnly ? options.findIndex(([option]) => option === value) : 0);
  if (rules.lookOnly || offered.length < 2) {
    return <Stated {...rest} value={options.find(([option]) => option === value)?.[1] ?? value} />;
  }
  return (
    <div class="stack" data-setting={rest.name}>
      <Choice
        {...rest}
        options={offered}
        value={value}
        onChange={(next) => run(() => rules.change({ [rest.name]: next || null }))}
      />
      <Problem text={error} />
    </div>
  );
}
