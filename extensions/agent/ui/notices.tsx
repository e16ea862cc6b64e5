// Whatever keeps agents from working, each with what to do about it.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Message, Notice, Problem, Site } from "../../shared/ui/controls";
import { TrustedButton } from "../../shared/ui/guarded-buttons";
import type { PanelState } from "../panel";
import { requestSiteAccess } from "./site-access";
import { useRequest } from "./worker-port";

export function Notices({ state }: { state: PanelState }): VNode {
  const { link } = state;
  return (
    <>
      {state.stopped && <Stopped />}
      {link.status === "unpaired" && link.problem && (
        <Notice tone="caution" icon="alert" title="This browser is not paired">
          <p>
            <Message text={link.problem} />
          </p>
        </Notice>
      )}
      {link.status === "offline" && <Offline hubUrl={link.hubUrl} problem={link.problem} />}
      {link.status !== "unpaired" && !state.siteAccess && <NoSiteAccess />}
    </>
  );
}

function Stopped(): VNode {
  const { send, error } = useRequest();
  return (
    <Notice tone="danger" icon="stop" title="Stop is in force">
      <p>No agent can look or act in this browser until you resume.</p>
      <TrustedButton class="primary" data-action="resume" onPress={() => send({ type: "resume" })}>
        Resume
      </TrustedButton>
      <Problem text={error} />
    </Notice>
  );
}

function Offline({ hubUrl, problem }: { hubUrl: string; problem: string | undefined }): VNode {
  return (
    <Notice tone="caution" icon="alert" title="Not connected to the hub">
      {problem ? (
        <p>
          <Message text={problem} />
        </p>
      ) : (
        <p>
          Nothing answers at <Site site={hubUrl} />. Start the hub with <code>pillion serve</code> or{" "}
          <code>pillion up</code>, and this browser reconnects by itself.
        </p>
      )}
      <p class="hint">If the hub has moved, disconnect in Settings and pair again.</p>
    </Notice>
  );
}

function NoSiteAccess(): VNode {
  const [declined, setDeclined] = useState(false);
  return (
    <Notice tone="caution" icon="alert" title="Pillion has no site access">
      <p>
        Agents cannot open or read a page without it. They still reach only their own tabs and those you hand
        over.
      </p>
      <TrustedButton
        class="primary"
        data-action="site-access"
        onPress={async () => setDeclined(!(await requestSiteAccess()))}
      >
        Allow site access
      </TrustedButton>
      <Problem
        text={declined ? "Site access was declined. Try again, and choose Allow when the browser asks." : ""}
      />
    </Notice>
  );
}
