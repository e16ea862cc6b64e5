// The Trace page. /trace/JOURNEY_ID shows one journey.

import type { VNode } from "preact";
import type { BrowsersAnswer, JourneyDetail } from "../../shared/api.generated";
import { JourneyRow } from "../../shared/trace/journey";
import { JourneyList } from "../../shared/trace/journey-list";
import { moment } from "../../shared/trace/quantities";
import { Trace } from "../../shared/trace/trace";
import { Empty } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Loaded, Page, Tabs } from "../shell/page";
import { Link, useAddress } from "../shell/router";
import { Deliveries } from "./deliveries";

const TABS = [
  { path: undefined, label: "Last 7 days", Body: Week },
  { path: "all", label: "All journeys", Body: AllJourneys },
  { path: "deliveries", label: "Deliveries", Body: Deliveries },
];

export function TracePage(): VNode {
  const { collection, may } = usePlace();
  const [, id] = useAddress().segments;
  const tab = TABS.find(({ path }) => path === id);
  if (!tab) return <OneJourney id={id ?? ""} />;
  const at = (path: string | undefined): string => (path ? `/trace/${path}` : "/trace");
  const tabs = TABS.filter(({ path }) => path !== "deliveries" || may.manage);
  return (
    <Page title="Trace" lede="What was recorded, what was removed, and why.">
      <Tabs label="Parts of the trace" tabs={tabs.map(({ path, label }) => [at(path), label])} at={at(id)} />
      <tab.Body key={collection} />
    </Page>
  );
}

/** Imported files belong to no browser, so this is where their older journeys are. */
function AllJourneys(): VNode {
  const { api, may } = usePlace();
  return <JourneyList hub={api} mayForget={may.forget} />;
}

function Week(): VNode {
  const { api, may } = usePlace();
  const browsers = useResource<BrowsersAnswer>("/v1/browsers", ["browsers"]);
  const whenEmpty = (
    <Empty title="Nothing in the last 7 days">
      Pair the Memory extension and choose a level under <Link to="/browsers">Browsers</Link>. Journeys then
      appear here as they happen.
    </Empty>
  );
  return (
    <Loaded resource={browsers}>
      {({ browsers }) => <Trace hub={api} browsers={browsers} mayForget={may.forget} whenEmpty={whenEmpty} />}
    </Loaded>
  );
}

function OneJourney({ id }: { id: string }): VNode {
  const { api, may } = usePlace();
  const journey = useResource<JourneyDetail>(route`/v1/journeys/${id}`, ["journeys"]);
  return (
    <Page title="Journey" lede={journey.data && moment(journey.data.startedAt)} back={["/trace", "Trace"]}>
      <Loaded resource={journey}>
        {(found) => (
          <ol class="journeys">
            <JourneyRow hub={api} journey={found} mayForget={may.forget} startsOpen />
          </ol>
        )}
      </Loaded>
    </Page>
  );
}
