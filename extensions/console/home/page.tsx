import type { VNode } from "preact";
import type { TaskPage } from "../../shared/api.generated";
import { JourneyList } from "../../shared/trace/journey-list";
import { MemorySearch } from "../../shared/trace/search";
import { Notice } from "../../shared/ui/controls";
import { AddPasskey } from "../access/passkeys";
import { TaskList } from "../agents/tasks";
import { Approvals, NoApprovals, UnsettledEffects, useApprovals, useUnsettled } from "../agents/waiting";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { useSession } from "../api/session";
import { Loaded, Page, Part } from "../shell/page";
import { Link } from "../shell/router";
import { passkeyObstacle } from "../sign-in/passkeys";
import { Checklist, useFirstRun } from "./checklist";
import "./home.css";

export function HomePage(): VNode {
  const firstRun = useFirstRun();
  const { may } = usePlace();
  const approvals = useApprovals();
  const effects = useUnsettled();
  if (firstRun.shown === undefined) return <Loaded resource={{}}>{() => null}</Loaded>;
  if (firstRun.shown) {
    return (
      <Page
        title="Welcome to Pillion"
        lede="Four steps, and an AI agent works in your own browser, under your control."
      >
        <Approvals approvals={approvals} />
        <Checklist {...firstRun} />
        <NoPasskey />
        <Memory />
      </Page>
    );
  }
  return (
    <Page
      title="Home"
      lede={new Date().toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long" })}
    >
      <div class="split">
        <div class="stack parts">
          <Approvals approvals={approvals} />
          <UnsettledEffects effects={effects} />
        </div>
        <Memory />
        <div class="stack parts">
          {may.loosen && approvals.length === 0 && <NoApprovals />}
          <LatestTasks />
          <NoPasskey />
        </div>
      </div>
    </Page>
  );
}

function NoPasskey(): VNode | null {
  if (useSession().member.passkeys > 0 || passkeyObstacle()) return null;
  return (
    <Notice tone="plain" icon="key" title="Sign in next time with a passkey">
      <p>Your link worked once. With a passkey, your fingerprint, face or PIN signs you in.</p>
      <AddPasskey />
    </Notice>
  );
}

function Memory(): VNode {
  const { api, may } = usePlace();
  return (
    <div class="broad home-memory">
      <h2 class="unseen">Memory</h2>
      {may.seeContent ? (
        <MemorySearch hub={api} mayForget={may.forget}>
          <Today />
        </MemorySearch>
      ) : (
        <Today />
      )}
    </div>
  );
}

function LatestTasks(): VNode {
  const resource = useResource<TaskPage>("/v1/tasks", ["tasks"]);
  return (
    <Part title="Agents' tasks" actions={<Link to="/agents">All tasks</Link>}>
      <Loaded resource={resource}>{({ tasks }) => <TaskList tasks={tasks} most={4} brief />}</Loaded>
    </Part>
  );
}

function Today(): VNode {
  const { api, may } = usePlace();
  return (
    <Part title="Today's journeys" actions={<Link to="/trace">The whole trace</Link>}>
      <JourneyList hub={api} today mayForget={may.forget} />
    </Part>
  );
}
