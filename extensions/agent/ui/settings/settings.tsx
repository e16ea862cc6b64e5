import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { RiskSettings, SiteSettings } from "../../../shared/agents/policy";
import { AttemptSwitch, SettingChoice } from "../../../shared/agents/setting";
import { FORGETS, KeepOrForget } from "../../../shared/pairing/keep-or-forget";
import { Notice, Section, Site, Untrusted } from "../../../shared/ui/controls";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";
import type { AgentSettings } from "../../../shared/wire";
import type { PanelState } from "../../panel";
import { AssistantSettings } from "../assistant/settings";
import { ask, rulesOf } from "../worker-port";

export function Settings({ state, hubUrl }: { state: PanelState; hubUrl: string }): VNode {
  const { settings, link } = state;
  const online = link.status === "online";
  return (
    <>
      <div>
        <h2 class="title">Settings</h2>
        {!online && <p class="lede">The hub keeps the rules, so you can change them once it is back.</p>}
      </div>
      {online && settings?.lockedTo && settings.lockedTo !== link.browserId && (
        <Notice tone="plain" icon="info" title="Locked to another browser">
          <p>Here you can only tighten settings. To loosen one, use the browser that holds the lock.</p>
        </Notice>
      )}
      {settings && (
        <fieldset class="columns" disabled={!online} aria-label="Rules for agents">
          <RiskSettings rules={rulesOf(settings)} />
          <SiteSettings rules={rulesOf(settings)} />
        </fieldset>
      )}
      <div class="columns">
        <ThisBrowser state={state} />
        <AssistantSettings state={state} />
        <Hub hubUrl={hubUrl} collection={online ? link.collection : undefined} />
      </div>
    </>
  );
}

function ThisBrowser({ state }: { state: PanelState }): VNode {
  const { settings, link } = state;
  return (
    <Section title="This browser">
      <div class="card">
        {settings && link.status === "online" && <WhichBrowser settings={settings} here={link.browserId} />}
        <AttemptSwitch
          name="groupTabs"
          label="Group tabs"
          hint="Keeps each task's tabs together, under its title."
          on={state.groupTabs}
          change={(on) => ask({ type: "group_tabs", on })}
        />
        <AttemptSwitch
          name="locked"
          label="Lock to this browser"
          hint="Only this extension can then approve an action or loosen a setting, so an agent that reads the admin key cannot."
          on={state.locked}
          disabled={link.status !== "online"}
          change={(locked) => ask({ type: "lock", locked })}
        />
      </div>
    </Section>
  );
}

function WhichBrowser({ settings, here }: { settings: AgentSettings; here: string }): VNode {
  const options: [string, string][] = [
    [here, "This one"],
    ["", "The last in use"],
  ];
  if (settings.browserId && settings.browserId !== here) options.push([settings.browserId, "Another"]);
  return (
    <SettingChoice
      rules={rulesOf(settings)}
      name="browserId"
      label="Browser that agents drive"
      hint="It matters when more than one is paired."
      options={options}
    />
  );
}

function Hub({ hubUrl, collection }: { hubUrl: string; collection: string | undefined }): VNode {
  const [confirming, setConfirming] = useState(false);
  // Someone alone has the default collection, and need not meet the word.
  const whose = collection === "me" ? "" : `, collection “${collection}”`;
  return (
    <Section title="Hub">
      <div class="card">
        <div class="row">
          <div class="grow">
            <p class="strong">
              <Site site={hubUrl} />
            </p>
            <p class="hint">{collection ? <Untrusted text={`Connected${whose}`} /> : "Not connected"}</p>
          </div>
          <TrustedButton class="danger" data-action="disconnect" onPress={() => setConfirming(true)}>
            Disconnect
          </TrustedButton>
        </div>
      </div>
      {confirming && (
        <KeepOrForget
          title="Disconnect this browser?"
          ends="Agents lose this browser at once."
          forgets={FORGETS.agent}
          onDisconnect={(forget) => ask({ type: "unpair", forget })}
          onClose={() => setConfirming(false)}
        />
      )}
    </Section>
  );
}
