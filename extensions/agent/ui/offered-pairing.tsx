import type { VNode } from "preact";
import { ConfirmPairing, useOffer } from "../../shared/pairing/confirm";
import { DebuggingBar } from "./pairing";
import { requestSiteAccess } from "./site-access";
import { ask } from "./worker-port";

export function OfferedPairing(): VNode | null {
  const offer = useOffer();
  if (offer === undefined) return null;
  return (
    <ConfirmPairing
      offer={offer}
      grants="Its agents will be able to use this browser, by your rules."
      onPair={(claim) => Promise.all([ask({ type: "pair", ...claim }), requestSiteAccess()])}
    >
      <DebuggingBar />
      <p class="hint">The browser then asks for site access, which agents need to read pages.</p>
    </ConfirmPairing>
  );
}
