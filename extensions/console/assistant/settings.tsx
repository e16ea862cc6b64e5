import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { AssistantSites } from "../../shared/agents/policy";
import { AttemptSwitch, type Rules } from "../../shared/agents/setting";
import type { ModelList, ModelSettings } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Problem, Select } from "../../shared/ui/controls";
import { Field } from "../../shared/ui/fields";
import { useRules } from "../agents/rules";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { leads, useSession } from "../api/session";
import { Loaded, Part } from "../shell/page";

const PATH = "/v1/assistant/settings";
const PAUSES = [5, 10, 25, 50, 100];

export function AssistantSettings({ model }: { model: ModelSettings }): VNode {
  return (
    <div class="halves">
      <Part title="Model" hint="Its server gets your messages, and all that the assistant reads for them.">
        <ModelForm set={model} />
      </Part>
      <Part title="Browsing">
        <Loaded resource={useRules()}>{(rules) => <Browsing rules={rules} />}</Loaded>
      </Part>
    </div>
  );
}

function ModelForm({ set }: { set: ModelSettings }): VNode {
  const { api } = usePlace();
  const { run, busy, error } = useAttempt();
  const [model, setModel] = useState(set.model ?? "");
  const [url, setUrl] = useState(set.url ?? "");
  const [key, setKey] = useState("");
  const [outcome, setOutcome] = useState("");

  async function keep(change: object): Promise<void> {
    setOutcome("");
    const kept = await api.request<ModelSettings>("PATCH", PATH, change);
    setModel(kept.model ?? "");
    setUrl(kept.url ?? "");
    setKey("");
    if (!kept.configured) return setOutcome("Removed.");
    const { problem } = await api.request<ModelList>("GET", "/v1/assistant/models");
    if (problem) throw new Error(`It is saved, but its server did not list its models. ${problem.message}`);
    setOutcome("Saved. Its server answers.");
  }

  function submit(event: Event): void {
    event.preventDefault();
    void run(() => keep({ model: model.trim(), url: url.trim() || null, key: key.trim() || undefined }));
  }

  return (
    <form class="card" onSubmit={submit}>
      <div class="stack">
        <Field
          label="Model"
          hint="Its name at its server. It has to be able to call tools."
          name="model"
          value={model}
          maxLength={200}
          onInput={setModel}
        />
        <Field
          label="Server"
          hint="Empty for Anthropic. For Ollama, http://localhost:11434."
          name="url"
          value={url}
          maxLength={2000}
          optional
          onInput={setUrl}
        />
        <Field
          label="Key"
          hint={
            set.hasKey
              ? "One is kept. It stays, unless you give another key or server."
              : "If its server needs one."
          }
          name="key"
          value={key}
          maxLength={4000}
          optional
          secret
          onInput={setKey}
        />
        {set.source === "environment" && (
          <p class="hint">This is the hub's own model. Saving makes a choice of your own.</p>
        )}
        <div class="buttons">
          <button type="submit" class="button primary" aria-disabled={busy}>
            Save
          </button>
          {set.source === "console" && (
            <button
              type="button"
              class="button quiet danger"
              onClick={() => run(() => keep({ model: null }))}
            >
              Remove
            </button>
          )}
          <span role="status">{outcome}</span>
        </div>
        <Problem text={error} />
      </div>
    </form>
  );
}

function Browsing({ rules }: { rules: Rules }): VNode {
  const { api } = usePlace();
  const session = useSession();
  const { run, error } = useAttempt();
  const { id, assistantBrowsing } = session.organisation;
  const { assistantSteps } = rules.settings;
  const pauses = [...new Set([...PAUSES, assistantSteps])].sort((a, b) => a - b);
  return (
    <div class="card">
      {leads(session) ? (
        <AttemptSwitch
          name="assistantBrowsing"
          label="Let the assistant use browsers"
          hint="For everyone here. Switching it off closes all side panels' and scripts' sessions."
          on={assistantBrowsing}
          change={(on) => api.request("PATCH", route`/v1/organisations/${id}`, { assistantBrowsing: on })}
        />
      ) : (
        !assistantBrowsing && <p>An admin has switched the assistant's use of browsers off.</p>
      )}
      <div class="stack">
        <Select
          label="Pause after"
          value={String(assistantSteps)}
          options={pauses.map((steps) => [String(steps), `${steps} browser steps`])}
          onChange={(steps) => run(() => rules.change({ assistantSteps: Number(steps) }))}
        />
        <Problem text={error} />
      </div>
      <AssistantSites rules={rules} />
    </div>
  );
}
