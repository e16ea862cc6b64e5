// The navigation, and the page that it points to, for one collection.

import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import type { May } from "../../shared/api.generated";
import { Empty, Notice, Untrusted } from "../../shared/ui/controls";
import { Icon, Mark } from "../../shared/ui/icons";
import { useApprovals } from "../agents/waiting";
import { request } from "../api/client";
import { apiFor, PlaceContext } from "../api/context";
import { follow } from "../api/live";
import { recheckSession, useSession } from "../api/session";
import { PAGES } from "../pages";
import { CollectionPicker, useChosenCollection } from "./collection-picker";
import { Page } from "./page";
import { Link, useAddress } from "./router";

const NOTHING: May = { seeContent: false, technical: false, manage: false, forget: false, loosen: false };

export function Shell(): VNode {
  const [chosen, choose] = useChosenCollection();
  const collection = chosen?.name ?? "";
  const api = useMemo(() => apiFor(collection), [collection, chosen?.id]);
  const may = chosen?.may ?? NOTHING;
  const place = useMemo(() => ({ api, may, collection }), [api, JSON.stringify(may)]);
  const main = useRef<HTMLElement>(null);
  const path = useAddress().segments.join("/");
  const shownPath = useRef(path);
  useEffect(() => {
    // A screen reader starts at the new page, as it would after a load.
    if (shownPath.current !== path && !main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
    shownPath.current = path;
  }, [path]);

  return (
    <PlaceContext.Provider value={place}>
      <div class="shell">
        <header class="side">
          <button type="button" class="button skip" onClick={() => main.current?.focus()}>
            Skip to the page
          </button>
          <Link class="brand" to="/">
            <Mark />
            Pillion
          </Link>
          <CollectionPicker chosen={collection} onChoose={choose} />
          <Navigation />
          <Account />
        </header>
        <main tabIndex={-1} ref={main}>
          <Connection collection={collection} />
          <CurrentPage key={`${chosen?.id} ${path.split("/")[0]}`} reached={chosen !== undefined} />
        </main>
      </div>
    </PlaceContext.Provider>
  );
}

function Navigation(): VNode {
  const [first = ""] = useAddress().segments;
  const waiting = useApprovals().length;
  return (
    <nav aria-label="Pages">
      {PAGES.map(({ path, label, icon }) => (
        <Link key={path} to={`/${path}`} current={path === first}>
          <Icon name={icon} />
          {label}
          {path === "agents" && waiting > 0 && (
            <span class="count">
              {waiting}
              <span class="unseen"> waiting</span>
            </span>
          )}
        </Link>
      ))}
      <span class="unseen" role="status">
        {waiting > 0 && "An agent is waiting for an answer."}
      </span>
    </nav>
  );
}

function Account(): VNode {
  const { member, alone } = useSession();
  return (
    <div class="account">
      {!alone && (
        <p class="one-line">
          <Untrusted text={member.name} /> · {member.role}
        </p>
      )}
      <button
        type="button"
        onClick={() => request("DELETE", "/v1/session").then(recheckSession, recheckSession)}
      >
        Sign out
      </button>
    </div>
  );
}

function Connection({ collection }: { collection: string }): VNode {
  const [failures, setFailures] = useState(0);
  useEffect(() => {
    function onState(connected: boolean): void {
      setFailures((count) => (connected ? 0 : count + 1));
      // The stream also ends when the sign-in does.
      if (!connected) recheckSession();
    }
    return follow({ collection, onState });
  }, [collection]);
  return (
    <div class="connection" role="status">
      {failures > 1 && (
        <Notice tone="caution" icon="alert" title="The hub does not answer">
          <p>
            What you see may be out of date. Start the hub with <code>pillion serve</code> or{" "}
            <code>pillion up</code>, and this page catches up by itself.
          </p>
        </Notice>
      )}
    </div>
  );
}

function CurrentPage({ reached }: { reached: boolean }): VNode {
  const [first = ""] = useAddress().segments;
  const [crash] = useErrorBoundary((error) => console.error(error));
  const entry = PAGES.find(({ path }) => path === first);
  if (crash)
    return <Instead title="This page failed">Reload it. If it fails again, please report it.</Instead>;
  if (!entry) return <Instead title="No such page">Choose one from the navigation.</Instead>;
  if (!reached && first !== "access") {
    return (
      <Instead title="Nothing is here">Everything has been deleted. Start again on the Access page.</Instead>
    );
  }
  return <entry.Page />;
}

function Instead({ title, children }: { title: string; children: string }): VNode {
  return (
    <Page title={title}>
      <Empty title="There is nothing to show">{children}</Empty>
    </Page>
  );
}
