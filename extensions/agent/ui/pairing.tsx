import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hubOrigin, isExposed } from "../../shared/pairing/addresses";
import { Field, Notice, Problem, Site } from "../../shared/ui/controls";
import { requestSiteAccess } from "./site-access";
import { useRequest } from "./worker-port";

interface Draft {
  hubUrl: string;
  code: string;
  name: string;
  /** Sent, and this page closed before the answer came. */
  unanswered?: boolean;
}

// The popup closes when the person goes to fetch the code, and when the browser asks for site access.
// Session storage is in memory only, so the code never reaches the disk.
const DRAFT = "pairingDraft";
const UNANSWERED = "The last try did not pair this browser. Check the address and the code, and try again.";

function freshDraft(): Draft {
  const { userAgentData } = navigator as { userAgentData?: { platform: string } };
  const name = userAgentData?.platform ? `My ${userAgentData.platform} browser` : "My browser";
  return { hubUrl: "http://127.0.0.1:7455", code: "", name };
}

/** Once paired, the code is spent. The address and the name are kept for pairing again. */
export async function forgetCode(): Promise<void> {
  const saved = await savedDraft();
  if (saved?.code) await chrome.storage.session.set({ [DRAFT]: { ...saved, code: "", unanswered: false } });
}

async function savedDraft(): Promise<Draft | undefined> {
  return (await chrome.storage.session.get<{ [DRAFT]?: Draft }>(DRAFT))[DRAFT];
}

export function Pairing(): VNode | null {
  const [saved, setSaved] = useState<Draft>();
  useEffect(() => void savedDraft().then((draft) => setSaved(draft ?? freshDraft())), []);
  if (!saved) return null;
  return (
    <div class="stack pairing">
      <div>
        <h2 class="title">Pair with your hub</h2>
        <p class="lede">Press Pair on the console's Browsers page, or type a code here.</p>
      </div>
      <PairingForm saved={saved} />
      <DebuggingBar />
    </div>
  );
}

export function DebuggingBar(): VNode {
  return (
    <Notice tone="plain" icon="info" title="A bar about debugging will appear">
      <p class="hint">
        While an agent works, the browser says that Pillion is debugging it: that is how agents click and
        type. The bar goes away after 30 idle seconds. Cancel on it is the same as Stop.
      </p>
    </Notice>
  );
}

function PairingForm({ saved }: { saved: Draft }): VNode {
  const [draft, setDraft] = useState(saved);
  const { send, busy, error, setError } = useRequest();
  const origin = hubOrigin(draft.hubUrl);

  function edit(change: Partial<Draft>): void {
    setDraft((before) => {
      const next = { ...before, unanswered: false, ...change };
      void chrome.storage.session.set({ [DRAFT]: next });
      return next;
    });
  }

  async function pair(event: Event): Promise<void> {
    event.preventDefault();
    if (busy) return;
    if (!origin) return setError("The hub's address should look like http://127.0.0.1:7455.");
    edit({ unanswered: true });
    // The worker gets the request before the browser's prompt can close this page, and finishes alone.
    const pairing = send({ type: "pair", hubUrl: origin, code: draft.code.trim(), name: draft.name.trim() });
    void requestSiteAccess();
    if (!(await pairing)) edit({});
  }

  return (
    <form class="stack" onSubmit={pair}>
      <Field
        label="Hub address"
        hint={<Destination origin={origin} />}
        name="hubUrl"
        value={draft.hubUrl}
        maxLength={300}
        onInput={(hubUrl) => edit({ hubUrl })}
      />
      <div class="pair-of-fields">
        <Field
          label="Code"
          hint={
            <>
              From <code>pillion pair</code>
            </>
          }
          name="code"
          value={draft.code}
          maxLength={200}
          onInput={(code) => edit({ code })}
        />
        <Field
          label="This browser's name"
          hint="As the hub will list it"
          name="name"
          value={draft.name}
          maxLength={100}
          onInput={(name) => edit({ name })}
        />
      </div>
      <Problem text={error ?? (draft === saved && saved.unanswered ? UNANSWERED : undefined)} />
      <button type="submit" class="button primary" data-action="pair" aria-disabled={busy}>
        {busy ? "Pairing…" : "Pair this browser"}
      </button>
      <p class="hint">The browser then asks for site access, which agents need to read pages.</p>
    </form>
  );
}

function Destination({ origin }: { origin: string | undefined }): VNode {
  if (!origin) return <>The address that the hub prints when it starts.</>;
  return (
    <>
      Agents of the hub at{" "}
      <strong>
        <Site site={origin} />
      </strong>{" "}
      will be able to use this browser.
      {isExposed(origin) && (
        <span class="exposed"> This address is not encrypted: use https if you can.</span>
      )}
    </>
  );
}
