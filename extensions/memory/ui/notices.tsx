// Whatever keeps memory from working as it is set, each with what to do about it.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, listed } from "../../shared/trace/quantities";
import { useAttempt } from "../../shared/ui/attempt";
import { Message, Notice, Problem, Site } from "../../shared/ui/controls";
import type { PanelState } from "../panel";
import { request, useGranted } from "./permissions";
import { isPaired, type Paired } from "./worker";

export function Notices({ state }: { state: PanelState }): VNode | null {
  if (!isPaired(state)) {
    if (!state.link.problem) return null;
    return (
      <Notice tone="caution" icon="alert" title="This browser is not paired">
        <p>
          <Message text={state.link.problem} />
        </p>
      </Notice>
    );
  }
  return (
    <>
      {state.link.status === "offline" && <Offline {...state} />}
      {!state.siteAccess && (
        <Permission
          title="Pillion Memory has no site access"
          without="Pages cannot be recorded without it. Your site rules apply all the same."
          wanted={{ origins: chrome.runtime.getManifest().host_permissions }}
        />
      )}
      <MissingPermissions {...state} />
    </>
  );
}

/** The socket opens a moment after pairing, or after the worker wakes, which is no news. */
const CONNECTING_MS = 1500;

function Offline({ link, queued, settings }: Paired): VNode | null {
  const [lasts, setLasts] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasts(true), CONNECTING_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!lasts && !link.problem) return null;
  return (
    <Notice tone="caution" icon="alert" title="Not connected to the hub">
      <p>
        {link.problem ? (
          <Message text={link.problem} />
        ) : (
          <>
            The hub at <Site site={link.hubUrl} /> does not answer. This browser tries again by itself: is{" "}
            <code>pillion serve</code> running?
          </>
        )}
      </p>
      <p class="hint">
        {!settings && "Nothing is recorded until the rules have come from the hub. "}
        {queued > 0 && `Waiting on this device: ${counted(queued, "event")}. `}
        If the hub has moved, disconnect in{" "}
        <a href="options.html" target="_blank" rel="noopener">
          Settings
        </a>{" "}
        and pair again.
      </p>
    </Notice>
  );
}

/** The console can switch these on, but cannot raise the browser's prompt. */
function MissingPermissions({ settings }: Paired): VNode | null {
  const granted = useGranted();
  const missing = (["downloads", "bookmarks"] as const).filter(
    (name) => settings?.browserActions[name] && granted && !granted.includes(name),
  );
  if (missing.length === 0) return null;
  return (
    <Permission
      title={`Recording ${listed(missing)} needs a permission`}
      without="They are switched on in Settings, and are left out until the browser allows them."
      wanted={{ permissions: missing }}
    />
  );
}

function Permission(props: {
  title: string;
  without: string;
  wanted: chrome.permissions.Permissions;
}): VNode {
  const { run, error } = useAttempt();
  return (
    <Notice tone="caution" icon="alert" title={props.title}>
      <p>{props.without}</p>
      <button
        type="button"
        class="button primary"
        data-action="allow"
        onClick={() => run(() => request(props.wanted))}
      >
        Allow
      </button>
      <Problem text={error} />
    </Notice>
  );
}

export function PrivateWindows(): VNode | null {
  const [allowed, setAllowed] = useState(true);
  useEffect(() => void chrome.extension.isAllowedIncognitoAccess().then(setAllowed), []);
  if (allowed) return null;
  const url = `chrome://extensions/?id=${chrome.runtime.id}`;
  return (
    <Notice tone="plain" icon="info" title="Private windows are not recorded yet">
      <p>Switch on Allow in Incognito, on the browser's page for this extension.</p>
      <button type="button" class="button" onClick={() => chrome.tabs.create({ url })}>
        Open that page
      </button>
    </Notice>
  );
}
