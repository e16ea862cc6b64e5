// The options page.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CaptureSettings } from "../../shared/capture/capture-settings";
import { KeepOrForget } from "../../shared/pairing/keep-or-forget";
import { change } from "../../shared/trace/hub";
import { useAttempt } from "../../shared/ui/attempt";
import { Problem, Site } from "../../shared/ui/controls";
import { Field } from "../../shared/ui/fields";
import { ImportHistory } from "./import-history";
import { PrivateWindows } from "./notices";
import { permit } from "./permissions";
import { ask, hub, type Paired } from "./worker";

export function Settings({ link, settings }: Paired): VNode {
  return (
    <div class="settings">
      <CaptureSettings hub={hub} browser={link.browserId} may="all" permit={permit} />
      <div class="stack capture">
        {settings?.categories.incognito && <PrivateWindows />}
        <div class="stack">
          <h3 class="section-title">This browser</h3>
          <div class="card">
            {link.name !== undefined && <Name key={link.name} browser={link.browserId} name={link.name} />}
            <Disconnect hubUrl={link.hubUrl} />
          </div>
        </div>
        <div class="stack">
          <h3 class="section-title">Import</h3>
          <div class="card">
            <ImportHistory />
          </div>
        </div>
      </div>
    </div>
  );
}

function Name({ browser, name }: { browser: string; name: string }): VNode {
  const [typed, setTyped] = useState(name);
  const { run, error } = useAttempt();
  function rename(event: Event): void {
    event.preventDefault();
    void run(() => change(hub, "PATCH", `/v1/browsers/${browser}`, { name: typed.trim() }));
  }
  return (
    <form class="stack" onSubmit={rename}>
      <Field
        label="Name"
        hint="As the hub lists it"
        name="name"
        value={typed}
        maxLength={100}
        onInput={setTyped}
      />
      {typed.trim() !== name && (
        <button type="submit" class="button" data-action="rename">
          Rename
        </button>
      )}
      <Problem text={error} />
    </form>
  );
}

function Disconnect({ hubUrl }: { hubUrl: string }): VNode {
  const [asking, setAsking] = useState(false);
  return (
    <div class="row">
      <div class="grow">
        <p class="strong">Hub</p>
        <p class="hint">
          <Site site={hubUrl} />
        </p>
      </div>
      <button type="button" class="button danger" data-action="disconnect" onClick={() => setAsking(true)}>
        Disconnect
      </button>
      {asking && (
        <KeepOrForget
          title="Disconnect from the hub?"
          ends="Recording stops. This device drops its own log, and any events that it has not sent yet."
          forgets="The hub deletes this browser's trace and its journeys in memory."
          onDisconnect={(forget) => ask({ type: "disconnect", forget })}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
