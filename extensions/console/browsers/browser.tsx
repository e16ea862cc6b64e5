// One paired browser: its extensions, what it records, and its journeys.

import type { VNode } from "preact";
import type { BrowserListing, May } from "../../shared/api.generated";
import { CaptureSettings } from "../../shared/capture/capture-settings";
import { FORGETS, KeepOrForget } from "../../shared/pairing/keep-or-forget";
import { EXTENSIONS, type Kind } from "../../shared/pairing/messages";
import { JourneyList } from "../../shared/trace/journey-list";
import { Empty, Notice } from "../../shared/ui/controls";
import { legible } from "../../shared/ui/legible";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import type { Resource } from "../api/resource";
import { Opener, Row } from "../parts/list";
import { NameDialog } from "../parts/name-dialog";
import { Ago } from "../parts/time";
import { Loaded, Page, Part } from "../shell/page";
import { Link, navigate } from "../shell/router";
import { KINDS } from "./presence";
import { BrowserBadges } from "./status";

const BACK: [string, string] = ["/browsers", "Browsers"];

interface BrowserProps {
  id: string;
  browsers: Resource<BrowserListing[]>;
  here: boolean;
}

export function Browser({ id, browsers, here }: BrowserProps): VNode {
  const { api, may } = usePlace();
  const browser = browsers.data?.find((one) => one.id === id);
  if (!browser) {
    return (
      <Page title="Browser" back={BACK}>
        <Loaded resource={browsers}>
          {() => <Empty title="This browser is not paired">Go back to Browsers to pair it again.</Empty>}
        </Loaded>
      </Page>
    );
  }
  return (
    <Page
      title={browser.name}
      back={BACK}
      lede={
        <div class="row-title">
          <BrowserBadges browser={browser} here={here} />
        </div>
      }
      actions={may.manage && <Actions browser={browser} last={browsers.data?.length === 1} />}
    >
      <Troubles browser={browser} />
      <div class="split">
        <Part title="Extensions">
          <ul class="card">
            {KINDS.map((kind) => (
              <Extension key={kind} kind={kind} browser={browser} />
            ))}
          </ul>
        </Part>
        <div class="narrow">
          <Part title="What is recorded">
            {browser.extensions.memory ? (
              <CaptureSettings hub={api} browser={id} may={overCapture(may)} />
            ) : (
              <Empty title="Nothing">
                Pair Pillion Memory in that browser to have its journeys remembered.
              </Empty>
            )}
          </Part>
        </div>
        <Part title="Journeys">
          <JourneyList hub={api} browser={id} mayForget={may.forget} />
        </Part>
      </div>
    </Page>
  );
}

function overCapture(may: May): "all" | "tighten" | "sites" | "look" {
  return may.loosen ? "all" : may.manage ? "tighten" : may.forget ? "sites" : "look";
}

function Actions({ browser, last }: { browser: BrowserListing; last: boolean }): VNode {
  const { api } = usePlace();
  const path = route`/v1/browsers/${browser.id}`;
  const lastOnes = last ? " As it is the last browser, agents' settings and activity go too." : "";
  return (
    <>
      <Opener label="Rename">
        {(close) => (
          <NameDialog
            title="Rename this browser"
            action="Rename"
            name={browser.name}
            onName={(name) => api.request("PATCH", path, { name })}
            onClose={close}
          />
        )}
      </Opener>
      <Opener label="Disconnect" look="danger">
        {(close) => (
          <KeepOrForget
            title={`Disconnect ${legible(browser.name)}?`}
            ends="Agents lose it at once, and it records nothing more."
            forgets={`Its trace is deleted, and its journeys and tasks leave memory.${lastOnes}`}
            onDisconnect={(forget) =>
              api.request("DELETE", `${path}?forget=${forget}`).then(() => navigate("/browsers"))
            }
            onClose={close}
          />
        )}
      </Opener>
    </>
  );
}

function Troubles({ browser }: { browser: BrowserListing }): VNode {
  return (
    <>
      {browser.stopped && (
        <Notice tone="danger" icon="stop" title="Stop is in force">
          <p>No agent can look or act. Only Resume, in the Agent extension of that browser, ends it.</p>
        </Notice>
      )}
      {browser.siteAccess === false && (
        <Notice tone="caution" icon="alert" title="Site access was declined">
          <p>
            Agents cannot read a page. Open the Agent extension in that browser, and press Allow site access.
          </p>
        </Notice>
      )}
    </>
  );
}

function Extension({ kind, browser }: { kind: Kind; browser: BrowserListing }): VNode {
  const { api, may } = usePlace();
  const { name } = EXTENSIONS[kind];
  const icon = kind === "agent" ? "agent" : "path";
  const state = browser.extensions[kind];
  if (!state) {
    const advice = may.loosen && <Link to="/browsers">Pair it from that browser</Link>;
    return <Row icon={icon} title={name} facts={["Not paired", advice]} />;
  }
  const seen = (
    <>
      Last seen <Ago time={state.lastSeenAt ?? state.pairedAt} />
    </>
  );
  const both = KINDS.every((one) => browser.extensions[one]);
  return (
    <Row
      icon={icon}
      tone={state.online ? "good" : "plain"}
      title={name}
      facts={[state.online ? "Connected" : seen, state.version && `version ${state.version}`]}
    >
      {may.manage && both && (
        <Opener label="Disconnect" of={name} look="quiet danger">
          {(close) => (
            <KeepOrForget
              title={`Disconnect ${name}?`}
              ends="The browser's other extension stays paired."
              forgets={FORGETS[kind]}
              onDisconnect={(forget) =>
                api.request("DELETE", route`/v1/browsers/${browser.id}?extension=${kind}&forget=${forget}`)
              }
              onClose={close}
            />
          )}
        </Opener>
      )}
    </Row>
  );
}
