import type { VNode } from "preact";
import type { BrowserListing } from "../../shared/api.generated";
import { Empty, Notice } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useSession } from "../api/session";
import { Row } from "../parts/list";
import { Loaded, Page, Part } from "../shell/page";
import { Link, useAddress } from "../shell/router";
import { Browser } from "./browser";
import { PairByCode } from "./by-code";
import { CheckAgain, ExtensionCard } from "./extension-setup";
import { type Installed, KINDS, thisBrowserIds, useInstalled } from "./presence";
import { unsupported } from "./situation";
import { BrowserBadges, isOnline, recording, useBrowsers } from "./status";
import "./browsers.css";

export function BrowsersPage(): VNode {
  const { may, collection } = usePlace();
  const shared = useSession().collections.some((one) => one.name === collection && !one.memberId);
  const [, id] = useAddress().segments;
  const resource = useBrowsers();
  const installed = useInstalled();
  const here = thisBrowserIds(installed);
  if (id) return <Browser key={id} id={id} browsers={resource} here={here.includes(id)} />;
  return (
    <Page
      title="Browsers"
      lede="Each browser profile is paired on its own, and has its own settings."
      actions={may.loosen && <PairByCode />}
    >
      <Loaded resource={resource}>
        {(browsers) => (
          <>
            {may.loosen && shared && (
              <Notice tone="caution" icon="alert" title="This collection is nobody's own">
                <p>Every owner and admin can let agents use a browser that is paired here.</p>
              </Notice>
            )}
            {may.loosen && <Here installed={installed} browsers={browsers} />}
            <Part
              title="Paired browsers"
              hint={
                <>
                  Open one for its settings and its journeys. Those of a disconnected browser stay under{" "}
                  <Link to="/trace/all">All journeys</Link>.
                </>
              }
            >
              {browsers.length === 0 ? (
                <Empty title="No browser is paired">
                  {may.loosen
                    ? "Install an extension above, and press Pair."
                    : "Its own person can pair one."}
                </Empty>
              ) : (
                <ul class="card">
                  {browsers.map((browser) => browserRow(browser, here.includes(browser.id)))}
                </ul>
              )}
            </Part>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Here({ installed, browsers }: { installed: Installed; browsers: BrowserListing[] }): VNode {
  const obstacle = unsupported(navigator.userAgent);
  if (obstacle && !KINDS.some((kind) => installed.found?.[kind])) return <Unsupported why={obstacle} />;
  return (
    <Part title="Extensions here" actions={<CheckAgain installed={installed} />}>
      <div class="halves extensions">
        {KINDS.map((kind) => (
          <ExtensionCard key={kind} kind={kind} installed={installed} browsers={browsers} />
        ))}
      </div>
    </Part>
  );
}

function Unsupported({ why }: { why: string }): VNode {
  return (
    <Notice tone="plain" icon="info" title="The extensions do not support this browser">
      <p>{why} Everything else in the console works here.</p>
    </Notice>
  );
}

function browserRow(browser: BrowserListing, here: boolean): VNode {
  const { agent, memory } = browser.extensions;
  return (
    <Row
      key={browser.id}
      icon="tab"
      tone={isOnline(browser) ? "good" : "plain"}
      title={browser.name}
      to={route`/browsers/${browser.id}`}
      badges={<BrowserBadges browser={browser} here={here} />}
      facts={[
        agent && (browser.siteAccess === false ? "Agent, without site access" : "Agent"),
        memory && `Memory, ${recording(browser)}`,
      ]}
    />
  );
}
