// Setting a site to `never` leaves the past alone, and offers to forget it.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { JourneyPage } from "../api.generated";
import { Consequences } from "../trace/forgetting";
import { address, change } from "../trace/hub";
import { counted } from "../trace/quantities";
import { useAttempt } from "../ui/attempt";
import { Site } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import { type Editing, patch } from "./editing";
import type { SiteRule } from "./levels";

const MOST_COUNTED = 100;

interface Past {
  site: string;
  journeys: string;
}

interface Ruling {
  /** Null removes the rule. Resolves to whether the hub took it. */
  rule(host: string, rule: SiteRule | null): Promise<boolean>;
  error: string | undefined;
  setError(error: string): void;
  /** The question, while it is asked. */
  offer: VNode | undefined;
}

export function useRuling(editing: Editing): Ruling {
  const { run, error, setError } = useAttempt();
  const [past, setPast] = useState<Past>();

  async function offerToForget(site: string): Promise<void> {
    const path = address("/v1/journeys", { site, browser: editing.browser, limit: MOST_COUNTED });
    const { journeys, nextCursor } = await editing.hub.request<JourneyPage>("GET", path);
    const count = counted(journeys.length, "past journey");
    if (journeys.length > 0) setPast({ site, journeys: nextCursor ? `more than ${count}` : count });
  }

  async function rule(host: string, rule: SiteRule | null): Promise<boolean> {
    const taken = await run(() => patch(editing, { siteRules: { [host]: rule } }));
    if (taken && rule === "never") {
      await offerToForget(host).catch(() =>
        setError("The rule is set, but the hub did not say whether it has past journeys there."),
      );
    }
    return taken;
  }

  const offer = past && <Offer {...editing} {...past} onClose={() => setPast(undefined)} />;
  return { rule, error, setError, offer };
}

function Offer({ hub, browser, site, journeys, onClose }: Editing & Past & { onClose(): void }): VNode {
  return (
    <Confirm
      title="Forget its past too?"
      action="Forget"
      cancel="Keep"
      onConfirm={() => change(hub, "DELETE", address("/v1/journeys", { site, browser }))}
      onClose={onClose}
    >
      <p>
        From now on{" "}
        <strong>
          <Site site={site} />
        </strong>{" "}
        is not recorded. It is part of {journeys} of this browser.
      </p>
      <Consequences
        goes="Every such journey as a whole, with its steps on other sites. This cannot be undone."
        stays="All other journeys, history that was imported from a file, and the browser's own history."
      />
    </Confirm>
  );
}
