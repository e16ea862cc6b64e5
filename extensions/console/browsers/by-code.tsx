// Pairing for a browser in which this page is not open, or whose extension it cannot see.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PairingCode } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Problem } from "../../shared/ui/controls";
import { Dialog } from "../../shared/ui/dialog";
import { usePlace } from "../api/context";
import { Copyable } from "../parts/copy";
import { Opener } from "../parts/list";
import { Download } from "./extension-setup";
import { KINDS } from "./presence";

export function PairByCode({ look }: { look?: string }): VNode {
  return (
    <Opener label="Pair by code" look={look}>
      {(close) => <CodeDialog onClose={close} />}
    </Opener>
  );
}

function CodeDialog({ onClose }: { onClose(): void }): VNode {
  const { api } = usePlace();
  const [code, setCode] = useState<string>();
  const { run, error } = useAttempt();
  const renew = (): Promise<boolean> =>
    run(async () => setCode((await api.request<PairingCode>("POST", "/v1/pairing/codes")).code));
  useEffect(() => void renew(), []);
  return (
    <Dialog title="Pair by code" onClose={onClose}>
      <div class="stack">
        <p>In the browser to pair, open the extension from the toolbar, and type these two.</p>
        <div class="stack field">
          <h3 class="strong">Hub address</h3>
          <Copyable text={location.origin} label="the address" />
        </div>
        <div class="stack field pairing-code">
          <h3 class="strong">Code</h3>
          <Copyable text={code ?? "…"} label="the code" />
          <p class="hint">It works once, within 10 minutes. Each extension needs its own.</p>
        </div>
        <Problem text={error} />
        <div class="buttons">
          {KINDS.map((kind) => (
            <Download key={kind} kind={kind} look="quiet small" />
          ))}
        </div>
        <div class="dialog-buttons">
          <button type="button" class="button" onClick={renew}>
            New code
          </button>
          <button type="button" class="button primary" onClick={onClose}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
