// Whether agents may work at all, and in which browser.

import type { ComponentChildren, VNode } from "preact";
import { type Rules, SettingSwitch } from "../../shared/agents/setting";
import type { BrowserListing } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Problem, Section, Select, type Tone, Untrusted } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import type { AgentSettings } from "../../shared/wire";
import { usePlace } from "../api/context";
import { useBrowsers } from "../browsers/status";
import { Link } from "../shell/router";

const useDrivable = (): BrowserListing[] | undefined =>
  useBrowsers().data?.filter(({ extensions }) => extensions.agent);

/** The first thing that keeps agents from working. */
function readiness(settings: AgentSettings, all: BrowserListing[] | undefined): [Tone, ComponentChildren] {
  if (!settings.enabled) return ["plain", "Off. No agent can use a browser. Memory's tools still answer."];
  if (!all) return ["plain", "On."];
  const browsers = all.filter(({ id }) => (settings.browserId ?? id) === id);
  const online = browsers.filter(({ extensions }) => extensions.agent?.online);
  if (browsers.length === 0) {
    return [
      "caution",
      <>
        On, but they have no browser. <Link to="/browsers">Pair the Agent extension</Link>.
      </>,
    ];
  }
  if (online.length === 0)
    return ["caution", "On, but their browser is offline. Open it, and it reconnects."];
  if (online.some(({ stopped }) => stopped))
    return ["danger", "On, but Stop is in force. Resume in the Agent extension."];
  if (online.every(({ siteAccess }) => siteAccess === false)) {
    return ["caution", "On, but site access was declined. Allow it in the Agent extension."];
  }
  return ["good", "On. They work in a window of their own, and never take focus."];
}

export function MainSwitch({ rules }: { rules: Rules }): VNode {
  const { may } = usePlace();
  const [tone, words] = readiness(rules.settings, useDrivable());
  const limit = !may.loosen
    ? may.manage && "These browsers are someone else's, so you can only tighten their settings."
    : rules.settings.lockedTo && "Settings are locked to one browser. Here you can only tighten them.";
  return (
    <div class="card">
      <div class="row main-switch">
        <span class={`tile tone-${tone}`}>
          <Icon name={tone === "danger" ? "stop" : "agent"} />
        </span>
        <SettingSwitch rules={rules} name="enabled" label="Let agents use the browser" hint={words} />
      </div>
      {limit && <p class="hint">{limit}</p>}
    </div>
  );
}

export function WhichBrowser({ rules }: { rules: Rules }): VNode {
  const browsers = useDrivable() ?? [];
  const { run, error } = useAttempt();
  const chosen = rules.settings.browserId ?? "";
  const options: [string, string][] = [
    ["", "The one last in use"],
    ...browsers.map(({ id, name }): [string, string] => [id, name]),
  ];
  if (!options.some(([id]) => id === chosen)) options.push([chosen, "A browser that is no longer paired"]);
  return (
    <Section title="Which browser">
      <div class="card">
        <div class="stack" data-setting="browserId">
          {rules.tightenOnly ? (
            <p class="strong">
              <Untrusted text={options.find(([id]) => id === chosen)?.[1] ?? ""} />
            </p>
          ) : (
            <Select
              label="Browser that agents drive"
              value={chosen}
              options={options}
              onChange={(id) => run(() => rules.change({ browserId: id || null }))}
            />
          )}
          <p class="hint">A task never changes browser, so choosing another ends the open ones.</p>
          <Problem text={error} />
        </div>
      </div>
    </Section>
  );
}
