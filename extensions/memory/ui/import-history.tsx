// Fills memory from this browser's own history.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../shared/trace/quantities";
import { useAttempt } from "../../shared/ui/attempt";
import { Choice, Problem } from "../../shared/ui/controls";
import { permit } from "./permissions";
import { ask, readAgain } from "./worker";

const ANSWERED = "historyOfferAnswered";

export const answerHistoryOffer = (): Promise<void> => chrome.storage.local.set({ [ANSWERED]: true });

/** The popup repeats the first run's offer until it has been taken or declined. */
export function HistoryOffer(): VNode | null {
  const [open, setOpen] = useState(false);
  useEffect(() => void chrome.storage.local.get(ANSWERED).then((found) => setOpen(!found[ANSWERED])), []);
  if (!open) return null;
  return (
    <div class="row history-offer">
      <p class="grow">Start with your history?</p>
      {/* In a tab, since the browser's prompt would close the popup. */}
      <a class="button small" href="welcome.html" target="_blank" rel="noopener" data-action="offer-history">
        Import
      </a>
      <button
        type="button"
        class="button quiet small"
        onClick={() => answerHistoryOffer().then(() => setOpen(false))}
      >
        No, thanks
      </button>
    </div>
  );
}

export function ImportHistory(): VNode {
  const [days, setDays] = useState("30");
  const [result, setResult] = useState("");
  const { run, busy, error } = useAttempt();

  async function start(): Promise<void> {
    setResult("");
    await permit("history", true);
    try {
      const { visits, keptBack } = await ask({ type: "import_history", days: Number(days) });
      const left = keptBack > 0 ? ` Your rules kept back ${keptBack.toLocaleString("en")}.` : "";
      setResult(
        `${visits > 0 ? `Imported ${counted(visits, "visit")}.` : "There was nothing new to import."}${left}`,
      );
      await answerHistoryOffer();
      readAgain();
    } finally {
      await permit("history", false);
    }
  }

  return (
    <div class="stack import-history">
      <Choice
        label="This browser's history"
        hint="Your level, site rules and redaction apply to it too. The browser asks for its permission, which is given back afterwards."
        name="days"
        value={days}
        options={[
          ["7", "A week"],
          ["30", "A month"],
          ["36500", "All of it"],
        ]}
        onChange={setDays}
      />
      <button
        type="button"
        class="button primary"
        data-action="import"
        aria-disabled={busy}
        onClick={() => run(start)}
      >
        {busy ? "Importing…" : "Import history"}
      </button>
      {busy && <progress aria-label="Importing" />}
      <p role="status" class="strong">
        {result}
      </p>
      <Problem text={error} />
      <p class="hint">
        For another browser's history or a Google Takeout export, run <code>pillion import-history FILE</code>
        .
      </p>
    </div>
  );
}
