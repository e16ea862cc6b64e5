// The lists of hosts: rules for sites, and the person's own mail and chat services.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { ruleHost } from "../pairing/addresses";
import { useAttempt } from "../ui/attempt";
import { Problem, Site } from "../ui/controls";
import { Icon } from "../ui/icons";
import { legible } from "../ui/legible";
import { type Editing, mayChange, patch } from "./editing";
import { useRuling } from "./forget-site";
import { RULES, type SiteRule } from "./levels";

export function SiteRules(editing: Editing): VNode {
  const { may, settings } = editing;
  const { rule, error, setError, offer } = useRuling(editing);
  const [added, setAdded] = useState<SiteRule>("never");
  const rules = Object.entries(settings.siteRules).sort(([a], [b]) => a.localeCompare(b));
  const upTo = (loosest: SiteRule): typeof RULES =>
    may === "all" ? RULES : RULES.slice(0, RULES.findIndex(([name]) => name === loosest) + 1);
  return (
    <div class="stack" data-setting="siteRules">
      <p class="hint">
        Banks, health providers and governments are left out unless you set one to Record. Sign-in pages and
        password managers always are. A rule covers a site's subdomains.
        {rules.length === 0 && may !== "look" && " Add any other site that memory should leave alone."}
      </p>
      {rules.length > 0 && (
        <ul class="host-rows">
          {rules.map(([host, value]) => (
            <HostRow key={host} host={host} onRemove={may === "all" ? () => rule(host, null) : undefined}>
              <RuleSelect
                label={`Rule for ${legible(host)}`}
                value={value}
                options={upTo(value)}
                disabled={may === "look"}
                onChange={(next) => rule(host, next)}
              />
            </HostRow>
          ))}
        </ul>
      )}
      {may !== "look" && (
        <AddHost
          label="Site to add a rule for"
          example="shop.example"
          onAdd={(host) => rule(host, added)}
          onRefused={setError}
        >
          <RuleSelect label="Rule to add" value={added} options={upTo("sites_only")} onChange={setAdded} />
        </AddHost>
      )}
      <Problem text={error} />
      {offer}
    </div>
  );
}

export function CommunicationHosts(editing: Editing): VNode {
  const { run, error, setError } = useAttempt();
  const hosts = editing.settings.communicationHosts;
  const replace = (next: string[]): Promise<boolean> =>
    run(() => patch(editing, { communicationHosts: next }));
  const remove = (host: string) => () => replace(hosts.filter((other) => other !== host));
  return (
    <div class="stack" data-setting="communicationHosts">
      <p class="hint">
        On these, memory keeps only the site, the time and that you sent something. The large services are
        known already. Add others, such as your work's webmail.
      </p>
      {hosts.length > 0 && (
        <ul class="host-rows">
          {hosts.map((host) => (
            <HostRow key={host} host={host} onRemove={mayChange(editing, true) ? remove(host) : undefined} />
          ))}
        </ul>
      )}
      {mayChange(editing, false) && (
        <AddHost
          label="Mail or chat site to add"
          example="mail.work.example"
          onAdd={(host) => replace([...new Set([...hosts, host])])}
          onRefused={setError}
        />
      )}
      <Problem text={error} />
    </div>
  );
}

interface HostRowProps {
  host: string;
  children?: ComponentChildren;
  onRemove: (() => Promise<boolean>) | undefined;
}

function HostRow({ host, children, onRemove }: HostRowProps): VNode {
  const row = useRef<HTMLLIElement>(null);
  async function remove(): Promise<void> {
    const input = row.current?.closest("[data-setting]")?.querySelector("input");
    if (await onRemove?.()) input?.focus({ preventScroll: true });
  }
  return (
    <li class="row" ref={row}>
      <span class="grow">
        <Site site={host} />
      </span>
      {children}
      {onRemove && (
        <button
          type="button"
          class="button quiet small"
          aria-label={`Remove ${legible(host)}`}
          onClick={remove}
        >
          <Icon name="cross" />
        </button>
      )}
    </li>
  );
}

interface RuleSelectProps {
  label: string;
  value: SiteRule;
  options: typeof RULES;
  disabled?: boolean;
  onChange(rule: SiteRule): void;
}

function RuleSelect({ label, value, options, disabled, onChange }: RuleSelectProps): VNode {
  return (
    <select
      class="input"
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as SiteRule)}
    >
      {options.map(([rule, text]) => (
        <option key={rule} value={rule}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface AddHostProps {
  label: string;
  example: string;
  children?: ComponentChildren;
  onAdd(host: string): Promise<boolean>;
  onRefused(why: string): void;
}

function AddHost({ label, example, children, onAdd, onRefused }: AddHostProps): VNode {
  const [typed, setTyped] = useState("");
  async function add(event: Event): Promise<void> {
    event.preventDefault();
    const host = ruleHost(typed);
    if (!host) return onRefused(`Enter one site, such as ${example}.`);
    if (await onAdd(host)) setTyped((now) => (now === typed ? "" : now));
  }
  return (
    <form class="add-host" onSubmit={add}>
      <input
        class="input"
        value={typed}
        placeholder={example}
        aria-label={label}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {children}
      <button type="submit" class="button">
        Add
      </button>
    </form>
  );
}
