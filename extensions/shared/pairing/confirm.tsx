// Where the person confirms one-click pairing: in a window of the extension's own, which no page can press.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAttempt } from "../ui/attempt";
import { Empty, Notice, Problem, Site } from "../ui/controls";
import { Field } from "../ui/fields";
import { ArmedButton, TrustedButton } from "../ui/guarded-buttons";
import { isExposed } from "./addresses";
import { OFFER, type Offer } from "./messages";
import "./confirm.css";

/** The offer that waits for the person: null if there is none, undefined until that is known. */
export function useOffer(): Offer | null | undefined {
  const [offer, setOffer] = useState<Offer | null>();
  useEffect(() => {
    const { session } = chrome.storage;
    const read = (): void =>
      void session.get<{ [OFFER]?: Offer }>(OFFER).then((found) => setOffer(found[OFFER] ?? null));
    session.onChanged.addListener(read);
    read();
    return () => session.onChanged.removeListener(read);
  }, []);
  return offer;
}

export const dismissOffer = (): Promise<void> => chrome.storage.session.remove(OFFER);

interface ConfirmProps {
  offer: Offer | null;
  /** What pairing gives that hub, as a sentence. */
  grants: string;
  /** What else the extension asks or explains, above the buttons. */
  children?: ComponentChildren;
  /** Called within the press, so it may ask for a permission. Rejects with a sentence for the person. */
  onPair(claim: { hubUrl: string; code: string; name: string }): Promise<unknown>;
  /** Once paired. The window closes unless this is given. */
  onDone?(): void;
}

export function ConfirmPairing({ offer, ...rest }: ConfirmProps): VNode {
  if (!offer) return <Empty title="No hub is asking">Press Pair on the console's Browsers page.</Empty>;
  return <Question key={offer.code} offer={offer} {...rest} />;
}

function Question({ offer, grants, children, onPair, onDone }: ConfirmProps & { offer: Offer }): VNode {
  const [name, setName] = useState(offer.name);
  const { run, busy, error } = useAttempt();
  const { hubUrl, code, replaces } = offer;

  async function pair(): Promise<void> {
    if (!(await run(() => onPair({ hubUrl, code, name: name.trim() || offer.name })))) return;
    await dismissOffer();
    (onDone ?? window.close)();
  }

  return (
    <div class="stack offer">
      <h2>Pair with this hub?</h2>
      <p class="offer-address">
        <Site site={hubUrl} />
      </p>
      <p>{grants} Go on only if this hub is yours, and you pressed Pair in its console.</p>
      {isExposed(hubUrl) && <Problem text="This address is not encrypted: use https if you can." />}
      {replaces && (
        <Notice tone="caution" icon="alert" title="This replaces another hub">
          <p>
            The extension will leave <Site site={replaces} />.
          </p>
        </Notice>
      )}
      <Field
        label="This browser's name"
        hint="As the hub will list it"
        name="name"
        value={name}
        maxLength={100}
        onInput={setName}
      />
      {children}
      <div class="stack offer-foot">
        <Problem text={error} />
        <div class="answers">
          <ArmedButton class="primary" data-action="pair" onPress={pair}>
            {busy ? "Pairing…" : "Pair this browser"}
          </ArmedButton>
          <TrustedButton data-action="decline" onPress={() => dismissOffer().then(() => window.close())}>
            Cancel
          </TrustedButton>
        </div>
      </div>
    </div>
  );
}
