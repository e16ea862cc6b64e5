import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAttempt } from "../ui/attempt";
import { Problem } from "../ui/controls";
import { type Editing, mayChange, patch } from "./editing";
import { pausedFor, pauses } from "./levels";
import "./capture.css";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** As `pausedFor`, and draws again when the pause runs out. */
export function usePause(until: string | null | undefined): string | undefined {
  const [, redraw] = useState(0);
  useEffect(() => {
    const left = Date.parse(until ?? "") - Date.now();
    if (!(left > 0)) return;
    const timer = setTimeout(() => redraw(left), Math.min(left + 50, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  }, [until]);
  return pausedFor(until);
}

export function Pause(editing: Editing): VNode {
  const { run, error } = useAttempt();
  const paused = usePause(editing.settings.pausedUntil);
  const box = useRef<HTMLDivElement>(null);

  async function set(pausedUntil: string | null | undefined): Promise<void> {
    // The pressed button is about to go, and focus would go with it.
    if (await run(() => patch(editing, { pausedUntil }))) box.current?.focus({ preventScroll: true });
  }

  return (
    <div class="stack pause" data-setting="pausedUntil" ref={box} tabIndex={-1}>
      {paused ? (
        <div class="row">
          <div class="grow" role="status">
            <p class="strong">Paused {paused}</p>
            <p class="hint">Nothing is recorded meanwhile.</p>
          </div>
          {mayChange(editing, true) && (
            <button type="button" class="button primary" data-action="resume" onClick={() => set(null)}>
              Resume
            </button>
          )}
        </div>
      ) : (
        <fieldset disabled={!mayChange(editing, false)}>
          <legend class="strong">Pause recording</legend>
          {pauses(new Date()).map(([name, label], index) => (
            <button
              key={name}
              type="button"
              class="button small"
              data-pause={name}
              onClick={() => set(pauses(new Date())[index]?.[2])}
            >
              {label}
            </button>
          ))}
        </fieldset>
      )}
      <Problem text={error} />
    </div>
  );
}
