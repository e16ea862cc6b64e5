import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { ruleHost } from "../../../shared/pairing/addresses";
import { Problem, Site } from "../../../shared/ui/controls";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";
import { Icon } from "../../../shared/ui/icons";
import { legible } from "../../../shared/ui/legible";
import type { AgentSettings } from "../../../shared/wire";
import { useRequest } from "../worker-port";
import type { NameOf } from "./setting";

interface SiteListProps {
  settings: AgentSettings;
  name: NameOf<string[]>;
  label: string;
  hint: string;
  empty: string;
}

export function SiteList({ settings, name, label, hint, empty }: SiteListProps): VNode {
  const { send, busy, error, setError } = useRequest();
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const hosts = settings[name];
  // A change replaces the whole list, so a second one must start from the result of the first.
  const replace = async (next: string[]): Promise<boolean> =>
    !busy && send({ type: "change_settings", patch: { [name]: next } });

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    const host = ruleHost(typed);
    if (!host) return setError("Enter one site, such as shop.example.");
    if (await replace([...new Set([...hosts, host])])) setTyped((now) => (now === typed ? "" : now));
  }

  async function remove(host: string): Promise<void> {
    if (await replace(hosts.filter((other) => other !== host))) input.current?.focus({ preventScroll: true });
  }

  return (
    <div class="stack" data-setting={name}>
      <div>
        <h3 class="strong">{label}</h3>
        <p class="hint">
          {hint} {hosts.length === 0 && empty}
        </p>
      </div>
      {hosts.length > 0 && (
        <ul class="hosts">
          {hosts.map((host) => (
            <li key={host}>
              <Site site={host} />
              <TrustedButton
                class="quiet"
                aria-label={`Remove ${legible(host)}`}
                onPress={() => remove(host)}
              >
                <Icon name="cross" />
              </TrustedButton>
            </li>
          ))}
        </ul>
      )}
      <form class="row" onSubmit={add}>
        <input
          class="input"
          ref={input}
          value={typed}
          placeholder="Add a site"
          aria-label={`Site to add to ${label}`}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button" aria-label={`Add to ${label}`}>
          Add
        </button>
      </form>
      <Problem text={error} />
    </div>
  );
}
