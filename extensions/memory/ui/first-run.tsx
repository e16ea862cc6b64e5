// Setting up: pair, choose a level, and take or leave the offer to import history.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LEVELS, type Level } from "../../shared/capture/levels";
import { PairByCode } from "../../shared/pairing/by-code";
import { ConfirmPairing, useOffer } from "../../shared/pairing/confirm";
import { useAttempt } from "../../shared/ui/attempt";
import { Options, Problem } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import type { PanelState } from "../panel";
import { answerHistoryOffer, ImportHistory } from "./import-history";
import { Notices } from "./notices";
import { ask, isPaired } from "./worker";

const STAGES = ["Pair", "Choose a level", "Import history"];

function pair(claim: { hubUrl: string; code: string; name: string }): Promise<unknown> {
  return ask({ type: "pair", ...claim });
}

export function needsSetUp(state: PanelState): boolean {
  return !isPaired(state) || !state.settings?.level;
}

export function FirstRun({ state, takesOffer }: { state: PanelState; takesOffer?: boolean }): VNode | null {
  const offer = useOffer();
  // A browser that is paired again may have a level already, which the person should see.
  const [unconfirmed, setUnconfirmed] = useState(false);
  if (offer === undefined) return null;
  const level = state.settings?.level;
  const pairHere: typeof pair = (claim) => pair(claim).then(() => setUnconfirmed(true));
  const offered = takesOffer && offer;
  const stage = offered || !isPaired(state) ? 0 : level && !unconfirmed ? 2 : 1;
  return (
    <div class="stack pairing first-run">
      <ol class="stages" aria-label="Setting up">
        {STAGES.map((label, index) => (
          <li
            key={label}
            aria-current={index === stage ? "step" : undefined}
            data-done={index < stage || undefined}
          >
            {label}
          </li>
        ))}
      </ol>
      {offered ? (
        <ConfirmPairing
          offer={offered}
          grants="What you choose to record in this browser will be sent to it."
          onPair={pairHere}
          onDone={() => undefined}
        >
          <p class="hint">You choose what is recorded in the next step.</p>
        </ConfirmPairing>
      ) : (
        <>
          <Notices state={state} />
          {stage === 0 && <Pair onPair={pairHere} />}
          {stage === 1 && <ChooseLevel inForce={level} onChosen={() => setUnconfirmed(false)} />}
          {stage === 2 && <LastStage />}
        </>
      )}
    </div>
  );
}

function Pair({ onPair }: { onPair: typeof pair }): VNode {
  return (
    <>
      <div>
        <h2 class="title">Pair with your hub</h2>
        <p class="lede">Press Pair on the console's Browsers page, or type a code here.</p>
      </div>
      <PairByCode grants={["What you choose to record is sent to", "and nowhere else."]} onPair={onPair}>
        <p class="hint">Nothing is recorded until you have chosen a level.</p>
      </PairByCode>
    </>
  );
}

function ChooseLevel({ inForce, onChosen }: { inForce: Level | undefined; onChosen(): void }): VNode {
  const [picked, setLevel] = useState<Level>();
  const level = picked ?? inForce ?? "journeys";
  const { run, busy, error } = useAttempt();
  function start(event: Event): void {
    event.preventDefault();
    void run(() => ask({ type: "change_settings", patch: { level } }).then(onChosen));
  }
  return (
    <form class="stack" onSubmit={start}>
      <div>
        <h2 class="title">What should it remember?</h2>
        <p class="lede">
          {inForce
            ? "The hub has a level for this browser, which is in force."
            : "Nothing is recorded until you choose."}
        </p>
      </div>
      <Options label="Level" name="level" value={level} options={LEVELS} onChange={setLevel} />
      <p class="hint">
        Never recorded: what you fill into forms, passwords, card numbers, sign-in pages and the words of your
        mail. Banks, health providers and governments are left out too.
      </p>
      <Problem text={error} />
      <button type="submit" class="button primary" data-action="start" aria-disabled={busy}>
        Start recording
      </button>
    </form>
  );
}

function LastStage(): VNode {
  return (
    <>
      <div>
        <h2 class="title">Start with your history?</h2>
        <p class="lede">
          Memory is on. Import what you have visited before, and it has something to find today.
        </p>
      </div>
      <div class="card">
        <ImportHistory />
      </div>
      <a class="button quiet" href="trace.html" data-action="finish" onClick={finish}>
        Finish, and view my trace <Icon name="forward" />
      </a>
    </>
  );
}

/** One-click pairing happens in a small window, which is no place for the trace. */
async function finish(event: Event): Promise<void> {
  event.preventDefault();
  await answerHistoryOffer();
  if ((await chrome.windows.getCurrent()).type === "normal") return location.assign("trace.html");
  await chrome.tabs.create({ url: "trace.html" });
  window.close();
}
