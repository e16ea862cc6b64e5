// Signs that a request only tells of the input, as a click counter's does.

const NAMES_A_PRESS = /(?:^|[^a-z])(?:click(?:ed)?|tap|pointerdown|mousedown)(?![a-z])/i;
const [Input, Query] = [UIEvent, URLSearchParams];

let inPageWideTimer = false;

/** For a timer that runs: whether the code that set it was page-wide. */
export function runPageWide(pageWide: boolean): void {
  inPageWideTimer = pageWide;
}

/** Whether the running code comes from a listener that hears input anywhere on the page. */
export function isPageWide(): boolean {
  const { event } = window;
  if (inPageWideTimer || !(event instanceof Input)) return inPageWideTimer;
  const listening = event.currentTarget;
  return listening === window || listening === document || listening === document.body;
}

/** Takes the arguments of `fetch` or `send`. Any press sends it, nobody awaits it, or it names the press. */
export function isAside(args: unknown[]): boolean {
  try {
    const { body = args[0], keepalive } = (args[1] ?? {}) as RequestInit;
    const text = typeof body === "string" || body instanceof Query ? `${body}` : "";
    return isPageWide() || keepalive === true || NAMES_A_PRESS.test(text.slice(0, 2000));
  } catch {
    // The page has replaced a built-in, and its request must still go.
    return false;
  }
}
