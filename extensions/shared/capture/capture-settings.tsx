// What one browser records.

import type { ComponentChildren, VNode } from "preact";
import type { BrowserActions, Categories, CaptureSettings as Settings } from "../memory-wire.generated";
import { type MemoryHub, useAnswer } from "../trace/hub";
import { Waiting } from "../trace/waiting";
import { useAttempt } from "../ui/attempt";
import { Options, Problem, Switch } from "../ui/controls";
import { capturePath, type Editing, type May, mayChange, patch } from "./editing";
import { LEVELS, type Level } from "./levels";
import { Pause } from "./pause";
import { CommunicationHosts, SiteRules } from "./site-rules";
import "./capture.css";

const CATEGORIES: [keyof Categories, label: string, hint: string][] = [
  ["searches", "Searches", "What you search for, on search engines and on sites."],
  ["shopping", "Shopping", "Products, and orders with their items and totals."],
  ["communication", "Mail and chat", "Site, time and that you sent something. Never a word of it."],
  ["reading", "Reading", "The text of pages, at the Reading level."],
  ["incognito", "Private windows", "Only if the browser also allows the extension in them."],
];

const BROWSER_ACTIONS: [keyof BrowserActions, label: string, hint: string][] = [
  ["downloads", "Downloads", "A download's type and size, not its name."],
  ["bookmarks", "Bookmarks", "That you bookmarked a page."],
];

/** The browser's own prompt, which only the extension can raise. It rejects when the person declines. */
export type Permit = (permission: keyof BrowserActions, on: boolean) => Promise<void>;

interface SettingsProps {
  hub: MemoryHub;
  browser: string;
  may: May;
  permit?: Permit;
}

export function CaptureSettings({ permit, ...rest }: SettingsProps): VNode {
  const { value: settings, error, stale } = useAnswer<Settings>(rest.hub, capturePath(rest.browser));
  if (!settings || stale) return <Waiting error={error} />;
  const editing = { ...rest, settings };
  const asks = permit
    ? "The browser asks for its permission."
    : "The extension then asks for its permission.";
  return (
    <div class="stack capture">
      <Problem text={error} />
      {rest.may !== "all" && <p class="hint">{LIMITS[rest.may]}</p>}
      <div class="card">
        <LevelChoice {...editing} />
        {settings.level && <Pause {...editing} />}
      </div>
      <Group title="Categories">
        {CATEGORIES.map(([name, label, hint]) => (
          <Toggle
            key={name}
            {...{ editing, name, label, hint }}
            group="categories"
            on={settings.categories[name]}
          />
        ))}
      </Group>
      <Group title="Site rules">
        <SiteRules {...editing} />
      </Group>
      <Group title="Mail and chat sites">
        <CommunicationHosts {...editing} />
      </Group>
      <Group title="Browser actions">
        {BROWSER_ACTIONS.map(([name, label, hint]) => (
          <Toggle
            key={name}
            {...{ editing, name, label }}
            hint={`${hint} ${asks}`}
            group="browserActions"
            on={settings.browserActions[name]}
            before={permit && ((on) => permit(name, on))}
          />
        ))}
      </Group>
    </div>
  );
}

const LIMITS = {
  tighten:
    "This browser is someone else's: you can have it record less, and only they can have it record more.",
  sites: "Your role can tighten a site's rule, and change nothing else here.",
  look: "Your role can look at these settings, and not change them.",
};

function Group({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="stack">
      <h3 class="section-title">{title}</h3>
      <div class="card">{children}</div>
    </div>
  );
}

function LevelChoice(editing: Editing): VNode {
  const { run, error } = useAttempt();
  const { may, settings } = editing;
  const looser = LEVELS.findIndex(([level]) => level === settings.level) + 1;
  return (
    <div class="stack" data-setting="level">
      <fieldset disabled={!mayChange(editing, false)}>
        <Options<Level | "">
          label="Level"
          name={`level-${editing.browser}`}
          value={settings.level ?? ""}
          options={[
            ["", "Off", "Nothing is recorded."],
            ...(may === "tighten" ? LEVELS.slice(0, looser) : LEVELS),
          ]}
          onChange={(level) => run(() => patch(editing, { level: level || null }))}
        />
      </fieldset>
      <p class="hint">A change applies from now on. It never alters the past.</p>
      <Problem text={error} />
    </div>
  );
}

interface ToggleProps {
  editing: Editing;
  group: "categories" | "browserActions";
  name: string;
  label: string;
  hint: string;
  on: boolean;
  before?(on: boolean): Promise<void>;
}

function Toggle({ editing, group, name, before, ...rest }: ToggleProps): VNode {
  const { run, error } = useAttempt();
  async function set(on: boolean): Promise<void> {
    await before?.(on);
    await patch(editing, { [group]: { [name]: on } });
  }
  return (
    <div class="stack" data-setting={`${group}.${name}`}>
      <Switch {...rest} disabled={!mayChange(editing, !rest.on)} onChange={(on) => run(() => set(on))} />
      <Problem text={error} />
    </div>
  );
}
