import type { VNode } from "preact";
import { PairByCode } from "../../shared/pairing/by-code";
import { Notice } from "../../shared/ui/controls";
import { requestSiteAccess } from "./site-access";
import { ask } from "./worker-port";

function pair(claim: { hubUrl: string; code: string; name: string }): Promise<void> {
  // The worker gets the request before the browser's prompt can close this page, and finishes alone.
  const pairing = ask({ type: "pair", ...claim });
  void requestSiteAccess();
  return pairing;
}

export function Pairing(): VNode {
  return (
    <div class="stack pairing">
      <div>
        <h2 class="title">Pair with your hub</h2>
        <p class="lede">Press Pair on the console's Browsers page, or type a code here.</p>
      </div>
      <PairByCode grants={["Agents of the hub at", "will be able to use this browser."]} onPair={pair}>
        <p class="hint">The browser then asks for site access, which agents need to read pages.</p>
      </PairByCode>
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
