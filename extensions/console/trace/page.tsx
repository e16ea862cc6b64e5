// The Trace page. /trace/JOURNEY_ID shows one journey.

import type { VNode } from "preact";
import type { BrowsersAnswer, JourneyDetail } from "../../shared/api.generated";
import { JourneyRow } from "../../shared/trace/journey";
import { moment } from "../../shared/trace/quantities";
import { Trace } from "../../shared/trace/trace";
import { Empty } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Loaded, Page } from "../shell/page";
import { Link, useAddress } from "../shell/router";
import { Deliveries } from "./deliveries";

export function TracePage(): VNode {
  const { collection } = usePlace();
  const [, id] = useAddress().segments;
  return id ? <OneJourney id={id} /> : <Week key={collection} />;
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
    <Page title="Trace" lede="What was recorded in the last 7 days, what was removed, and why.">
      <Loaded resource={browsers}>
        {({ browsers }) => (
          <Trace hub={api} browsers={browsers} mayForget={may.forget} whenEmpty={whenEmpty} />
        )}
      </Loaded>
      {may.manage && <Deliveries />}
    </Page>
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
