import { useRef, useState } from "preact/hooks";

export interface Attempt {
  /** Resolves to whether the work succeeded. It does not start while earlier work runs. */
  run(work: () => Promise<unknown>): Promise<boolean>;
  busy: boolean;
  error: string | undefined;
  setError(error: string | undefined): void;
}

/** One for each control, so that a refusal is shown where the person is looking. */
export function useAttempt(): Attempt {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function run(work: () => Promise<unknown>): Promise<boolean> {
    if (running.current) return false;
    running.current = true;
    setBusy(true);
    setError(undefined);
    try {
      await work();
      return true;
    } catch (failure) {
      setError(failure instanceof Error ? failure.message : "That did not work. Try again.");
      return false;
    } finally {
      running.current = false;
      setBusy(false);
    }
  }

  return { run, busy, error, setError };
}
