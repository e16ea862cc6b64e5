// Pairing with a code that the person types, with the hub's address.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAttempt } from "../ui/attempt";
import { Problem, Site } from "../ui/controls";
import { Field } from "../ui/fields";
import { hubOrigin, isExposed } from "./addresses";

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

interface ByCodeProps {
  /** What pairing gives that hub: a sentence, in the parts before and after its address. */
  grants: [before: string, after: string];
  /** Called within the press, so it may ask for a permission. Rejects with a sentence for the person. */
  onPair(claim: { hubUrl: string; code: string; name: string }): Promise<unknown>;
  /** Below the button. */
  children?: ComponentChildren;
}

export function PairByCode(props: ByCodeProps): VNode | null {
  const [saved, setSaved] = useState<Draft>();
  useEffect(() => void savedDraft().then((draft) => setSaved(draft ?? freshDraft())), []);
  return saved ? <PairingForm {...props} saved={saved} /> : null;
}

function PairingForm({ saved, grants, onPair, children }: ByCodeProps & { saved: Draft }): VNode {
  const [draft, setDraft] = useState(saved);
  const { run, busy, error, setError } = useAttempt();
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
    const claim = { hubUrl: origin, code: draft.code.trim(), name: draft.name.trim() };
    if (!(await run(() => onPair(claim)))) edit({});
  }

  return (
    <form class="stack" onSubmit={pair}>
      <Field
        label="Hub address"
        hint={<Destination origin={origin} grants={grants} />}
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
      {children}
    </form>
  );
}

function Destination({
  origin,
  grants,
}: {
  origin: string | undefined;
  grants: ByCodeProps["grants"];
}): VNode {
  if (!origin) return <>The address that the hub prints when it starts.</>;
  return (
    <>
      {grants[0]}{" "}
      <strong>
        <Site site={origin} />
      </strong>{" "}
      {grants[1]}
      {isExposed(origin) && (
        <span class="exposed"> This address is not encrypted: use https if you can.</span>
      )}
    </>
  );
}
