/** Tells whoever listens or waits that something changed. */
export class Signal {
  #listeners = new Set<() => void>();

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  fire(): void {
    for (const listener of [...this.#listeners]) listener();
  }

  /** Resolves true as soon as `holds` does, or false after `ms`. */
  until(holds: () => unknown, ms: number): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (held: boolean) => {
        clearTimeout(timer);
        stop();
        resolve(held);
      };
      const timer = setTimeout(finish, ms, false);
      const stop = this.listen(() => holds() && finish(true));
    });
  }
}

/** Fires when anything that the panels show has changed. */
export const changed = new Signal();

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** For a browser call whose failure changes nothing, such as closing a tab that is already gone. */
export const ignore = (): undefined => undefined;

/** Returns a function that has `work` run after `ms`, once for all the calls made until then. */
export function gathered(ms: number, work: () => unknown): () => void {
  let planned = false;
  return () => {
    if (planned) return;
    planned = true;
    setTimeout(() => {
      planned = false;
      work();
    }, ms);
  };
}
