// The first run. A step is ticked by what the hub has seen happen, never by a press.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Rules, SettingSwitch } from "../../shared/agents/setting";
import type {
  Activity,
  ActivityPage,
  AppList,
  BrowserListing,
  Key,
  KeysAnswer,
} from "../../shared/api.generated";
import { Icon } from "../../shared/ui/icons";
import { QuickKey } from "../access/set-up";
import { useRules } from "../agents/rules";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { useSession } from "../api/session";
import { PairByCode } from "../browsers/by-code";
import { CheckAgain, NextStep, useSituation } from "../browsers/extension-setup";
import { useInstalled } from "../browsers/presence";
import { unsupported } from "../browsers/situation";
import { useBrowsers } from "../browsers/status";
import { Copyable } from "../parts/copy";
import { Link } from "../shell/router";

const FIRST_TASK = "Use Pillion to open example.com in my browser, and tell me its heading.";

interface FirstRun {
  /** Undefined until it is known. */
  shown?: boolean;
  calls: Activity[];
  dismiss(): void;
}

const usedTheBrowser = ({ tool, outcome, site }: Activity): boolean =>
  tool.startsWith("browser_") && outcome === "ok" && !!site;

export function useFirstRun(): FirstRun {
  const { may, collection } = usePlace();
  const key = `set up ${useSession().collections.find(({ name }) => name === collection)?.id}`;
  const [over, setOver] = useState(localStorage.getItem(key) !== null);
  const { data, error } = useResource<ActivityPage>(over || !may.loosen ? undefined : "/v1/activity", [
    "activity",
  ]);
  const calls = data?.activity ?? [];
  const worked = calls.some(usedTheBrowser);
  // Someone who finishes it now sees that they have. Someone who had finished never sees it.
  const begun = useRef(false);
  if (data && !worked) begun.current = true;
  if (worked) localStorage.setItem(key, "");
  function dismiss(): void {
    localStorage.setItem(key, "");
    setOver(true);
  }
  return { shown: over || !may.loosen || error ? false : data && begun.current, calls, dismiss };
}

export function Checklist({ calls, dismiss }: FirstRun): VNode | null {
  const browsers = useBrowsers().data;
  const rules = useRules().data;
  const connected = useConnected() || calls.length > 0;
  if (!browsers || !rules) return null;
  const worked = calls.find(usedTheBrowser);
  const paired = browsers.some(({ extensions, siteAccess }) => extensions.agent && siteAccess !== false);
  const done = [paired, rules.settings.enabled, connected, worked !== undefined];
  const state = (step: number): StepState =>
    done[step]
      ? "done"
      : done.indexOf(false) === step || (step === 3 && done.indexOf(false) === 2)
        ? "now"
        : "later";
  return (
    <section class="card checklist" aria-label="Set-up">
      <ol>
        <Item
          state={state(0)}
          title="Pair this browser"
          hint="Agents reach it through the Pillion Agent extension."
        >
          <Pair browsers={browsers} />
        </Item>
        <Item
          state={state(1)}
          title="Switch agents on"
          hint="They read freely, and ask before they click or type."
        >
          <SwitchOn rules={rules} />
        </Item>
        <Item
          state={state(2)}
          title="Connect your agent"
          hint="Any MCP client will do. It needs a key, and this hub's address."
        >
          <QuickKey />
        </Item>
        <Item
          state={state(3)}
          title="Give it a first task"
          hint="Ask your agent for something in the browser, and watch it happen here."
        >
          <Copyable text={FIRST_TASK} label="the task" prose />
        </Item>
      </ol>
      <Foot worked={worked} memory={browsers.some(({ extensions }) => extensions.memory)} dismiss={dismiss} />
    </section>
  );
}

/** Whether an agent's key or an app has been used. The command line uses the admin key, which proves nothing. */
function useConnected(): boolean {
  const keys = useResource<KeysAnswer>("/v1/keys", ["keys"]).data?.keys ?? [];
  const apps = useResource<AppList>("/v1/apps", ["apps"]).data?.apps ?? [];
  const { collection } = usePlace();
  const isAgents = ({ scope, collections }: Key): boolean =>
    scope !== "admin" && (collections?.includes(collection) ?? true);
  return (
    apps.some((app) => app.collection === collection) || keys.some((key) => key.lastUsedAt && isAgents(key))
  );
}

type StepState = "done" | "now" | "later";

function Item(props: { state: StepState; title: string; hint: string; children: ComponentChildren }): VNode {
  const { state, title, hint, children } = props;
  return (
    <li data-state={state}>
      <span class="tick">{state === "done" && <Icon name="check" />}</span>
      <div>
        <h2>
          {title}
          {state === "done" && <span class="unseen">: done</span>}
        </h2>
        {state !== "done" && <p class="hint">{hint}</p>}
      </div>
      {state === "now" && <div class="stack doing">{children}</div>}
    </li>
  );
}

function Pair({ browsers }: { browsers: BrowserListing[] }): VNode | null {
  const setup = { kind: "agent", installed: useInstalled(), browsers } as const;
  const situation = useSituation(setup);
  const obstacle = situation === "missing" && unsupported(navigator.userAgent);
  if (!situation) return null;
  if (obstacle) {
    return (
      <div class="stack next-step">
        <p>The extensions do not support this browser. {obstacle}</p>
        <PairByCode />
      </div>
    );
  }
  return (
    <NextStep {...setup} situation={situation}>
      <PairByCode />
      <CheckAgain installed={setup.installed} />
    </NextStep>
  );
}

function SwitchOn({ rules }: { rules: Rules }): VNode {
  return (
    <div class="inset">
      <SettingSwitch
        rules={rules}
        name="enabled"
        label="Let agents use the browser"
        hint="They work in a window behind yours. Stop is always in the extension."
      />
    </div>
  );
}

function Foot({ worked, memory, dismiss }: { worked?: Activity; memory: boolean; dismiss(): void }): VNode {
  return (
    <div class="buttons" data-done={worked !== undefined}>
      <p class="grow" role="status">
        {worked && (
          <>
            <strong class="strong">Your agent works.</strong>{" "}
            <Link to={worked.taskId ? route`/agents/tasks/${worked.taskId}` : "/agents"}>
              See what it did
            </Link>
            .{" "}
          </>
        )}
        {!memory && (
          <span class={worked ? "" : "hint"}>
            To have your own browsing remembered, <Link to="/browsers">add Pillion Memory</Link>.
          </span>
        )}
      </p>
      <button type="button" class={worked ? "button primary" : "button quiet small"} onClick={dismiss}>
        {worked ? "Finish" : "Skip set-up"}
      </button>
    </div>
  );
}
