import type { VNode } from "preact";
import { RiskSettings, SiteSettings } from "../../shared/agents/policy";
import type { Rules } from "../../shared/agents/setting";
import { usePlace } from "../api/context";
import { Loaded, Page } from "../shell/page";
import { useAddress } from "../shell/router";
import { Calls } from "./calls";
import { ApprovalsInApps } from "./in-apps";
import { useRules } from "./rules";
import { MainSwitch, WhichBrowser } from "./switch";
import { Task } from "./task";
import { Tasks } from "./tasks";
import { Approvals, NothingUnsettled, UnsettledEffects, useApprovals, useUnsettled } from "./waiting";
import "./agents.css";

export function AgentsPage(): VNode {
  const [, kind, id] = useAddress().segments;
  return kind === "tasks" && id ? <Task key={id} id={id} /> : <Overview />;
}

function Overview(): VNode {
  const rules = useRules();
  const effects = useUnsettled();
  return (
    <Page title="Agents" lede="What they are doing, and what they may do.">
      <Loaded resource={rules}>{(loaded) => <MainSwitch rules={loaded} />}</Loaded>
      <div class="split">
        <div class="stack parts">
          <Approvals approvals={useApprovals()} />
          <UnsettledEffects effects={effects} />
          <Tasks />
          {effects.length === 0 && <NothingUnsettled />}
        </div>
        {rules.data && <AllRules rules={rules.data} />}
        <Calls />
      </div>
    </Page>
  );
}

function AllRules({ rules }: { rules: Rules }): VNode {
  const { may } = usePlace();
  return (
    <div class="stack parts narrow rules">
      <RiskSettings rules={rules} />
      <SiteSettings rules={rules} />
      <WhichBrowser rules={rules} />
      {may.manage && <ApprovalsInApps rules={rules} />}
    </div>
  );
}
