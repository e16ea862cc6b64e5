import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { ruleHost } from "../pairing/addresses";
import { useAttempt } from "../ui/attempt";
import { Problem, Site } from "../ui/controls";
import { TrustedButton } from "../ui/guarded-buttons";
import { Icon } from "../ui/icons";
import { legible } from "../ui/legible";
import type { NameOf, Rules } from "./setting";
import "./site-list.css";

interface SiteListProps {
  rules: Rules;
  name: NameOf<string[]>;
  label: string;
  hint: string;
  empty: string;
}

export function SiteList({ rules, name, label, hint, empty }: SiteListProps): VNode {
  const { run, error, setError } = useAttempt();
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const hosts = rules.settings[name];
  const mayAdd = !rules.lookOnly && (!rules.tightenOnly || name === "blockedSites");
  const mayRemove = !rules.lookOnly && (!rules.tightenOnly || name !== "blockedSites");
  // A change replaces the whole list, so a second one must start from the result of the first.
  const replace = (next: string[]): Promise<boolean> => run(() => rules.change({ [name]: next }));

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
          {hint} {hosts.length === 0 && (mayAdd ? empty : "None.")}
        </p>
      </div>
      {hosts.length > 0 && (
        <ul class="hosts">
          {hosts.map((host) => (
            <li key={host}>
              <Site site={host} />
              {mayRemove && (
                <TrustedButton
                  class="quiet"
                  aria-label={`Remove ${legible(host)}`}
                  onPress={() => remove(host)}
                >
                  <Icon name="cross" />
                </TrustedButton>
              )}
            </li>
          ))}
        </ul>
      )}
      {mayAdd && (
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
      )}
      <Problem text={error} />
    </div>
  );
}
