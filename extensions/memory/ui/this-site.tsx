// How the page in front is treated, and its site's rule.

import type { VNode } from "preact";
import type { Editing } from "../../shared/capture/editing";
import { useRuling } from "../../shared/capture/forget-site";
import { RULES } from "../../shared/capture/levels";
import { useLive } from "../../shared/trace/hub";
import { Waiting } from "../../shared/trace/waiting";
import { Choice, Message, Problem, Site } from "../../shared/ui/controls";
import { legible } from "../../shared/ui/legible";
import type { SiteStatus } from "../panel";
import { ask } from "./worker";

const RECORDED = {
  sites: "Only the site and your time on it are recorded.",
  journeys: "Its pages are recorded, without their text.",
  reading: "Its pages are recorded, with the text that you read.",
};

async function inFront(): Promise<SiteStatus | null> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (!tab?.url || !/^https?:/.test(tab.url)) return null;
  return ask({ type: "site_status", url: tab.url, tabId: tab.id });
}

export function ThisSite(editing: Editing): VNode {
  const { value: page, error: unread } = useLive(editing.hub, "", inFront);
  const { rule, error, offer } = useRuling(editing);
  if (page === undefined) return <Waiting error={unread} />;
  if (!page) return <p class="hint">This tab holds no web page, so there is nothing to record.</p>;
  const now = (
    <Message text={page.why ?? (page.recorded ? RECORDED[page.recorded] : "It is not recorded.")} />
  );
  if (page.fixed) {
    return (
      <div data-setting="site">
        <p class="strong">
          <Site site={page.site} />
        </p>
        <p class="hint">{now}</p>
      </div>
    );
  }
  const host = hostToRule(page);
  return (
    <div class="stack" data-setting="site">
      <Choice
        label={legible(host)}
        hint={now}
        name="rule"
        value={page.rule}
        options={RULES.toReversed()}
        onChange={(next) => rule(host, next)}
      />
      <Problem text={error} />
      {offer}
    </div>
  );
}

function hostToRule({ host, site, ruled, rule }: SiteStatus): string {
  if (ruled) return ruled.length > site.length ? ruled : site;
  // What is left out by its class, such as a university's hospital, is let in by its own name alone.
  return rule === "never" ? host.replace(/^www\./, "") : site;
}
