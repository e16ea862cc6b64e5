import type { VNode } from "preact";
import type { TaskPage } from "../../shared/api.generated";
import { JourneyList } from "../../shared/trace/journey-list";
import { MemorySearch } from "../../shared/trace/search";
import { Notice } from "../../shared/ui/controls";
import { AddPasskey } from "../access/passkeys";
import { TaskList } from "../agents/tasks";
import { Approvals, UnsettledEffects, useApprovals } from "../agents/waiting";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { useSession } from "../api/session";
import { Page, Part } from "../shell/page";
import { Link } from "../shell/router";
import { passkeyObstacle } from "../sign-in/passkeys";
import { Checklist, useFirstRun } from "./checklist";
import "./home.css";

export function HomePage(): VNode {
  const firstRun = useFirstRun();
  const today = new Date().toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long" });
  return (
    <Page
      title={firstRun.shown ? "Welcome to Pillion" : "Home"}
      lede={
        firstRun.shown ? "Four steps, and an AI agent works in your own browser, under your control." : today
      }
    >
      <Approvals approvals={useApprovals()} />
      <UnsettledEffects />
      {firstRun.shown !== undefined && (
        <>
          {firstRun.shown && <Checklist {...firstRun} />}
          <NoPasskey />
          {!firstRun.shown && <OpenTasks />}
          <Memory />
        </>
      )}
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
  if (!may.seeContent) return <Today />;
  return (
    <section aria-labelledby="search">
      <h2 class="unseen" id="search">
        Search your memory
      </h2>
      <MemorySearch hub={api} mayForget={may.forget}>
        <Today />
      </MemorySearch>
    </section>
  );
}

function OpenTasks(): VNode | null {
  const open = useResource<TaskPage>("/v1/tasks", ["tasks"]).data?.tasks.filter(
    ({ state }) => state === "open",
  );
  if (!open?.length) return null;
  return (
    <Part title="Agents at work" actions={<Link to="/agents">All tasks</Link>}>
      <TaskList tasks={open.slice(0, 5)} />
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
