// Reads something again after each change, one read at a time, so that answers never arrive out of order.

/** A hub in use announces many changes a second. A page rests between reads, and longer after slow ones. */
const restAfter = (readMs: number): number => Math.min(Math.max(250, 3 * readMs), 2000);

interface Reader<Value> {
  read(): Promise<Value>;
  onValue(value: Value): void;
  /** `refused` is false when the hub was not reached, so that what is on show can stay. */
  onError(message: string, refused: boolean): void;
}

/** Reads at once. After `stop`, neither callback is called. */
export function rereading<Value>({ read, onValue, onError }: Reader<Value>): {
  refresh(): void;
  stop(): void;
} {
  let [stopped, reading, wanted] = [false, false, false];
  async function refresh(): Promise<void> {
    wanted = true;
    if (reading) return;
    reading = true;
    while (wanted && !stopped) {
      wanted = false;
      const began = performance.now();
      await read().then(
        (value) => stopped || onValue(value),
        ({ message, status }: Error & { status?: number }) => stopped || onError(message, !!status),
      );
      await new Promise((resolve) => setTimeout(resolve, restAfter(performance.now() - began)));
    }
    reading = false;
  }
  void refresh();
  function stop(): void {
    stopped = true;
  }
  return { refresh, stop };
}
