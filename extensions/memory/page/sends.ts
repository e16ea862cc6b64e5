// The fact of a send, on a mail or chat site. A press alone is not one: the page must show that it went.

import rules from "../../../actors/privacy/rules/capture.json";
import { isComposer } from "../../agent/page/signals/forms";
import { controlNames } from "../../agent/page/signals/labels";
import { BUTTONS, closest, isMultiline, isShown, takesText } from "../../agent/page/signals/tree";
import { anyTerm, words } from "../../shared/privacy/terms";
import { effectOfName } from "../../shared/privacy/wording";
import { targetOf } from "./listening";
import { formAround, isSearch } from "./private-fields";
import type { Watching } from "./watching";

const SENT = anyTerm(rules.sent);
const NOT_SENT = anyTerm(rules.notSent);
const ALERTS = '[role="alert"], [role="alertdialog"], [aria-invalid="true"], :user-invalid';
const PATIENCE_MS = 10_000;
const LOOK_MS = 250;
/** How long a page has to object, after its request was answered. */
const OBJECTION_MS = 750;

const lengthOf = (field: Element): number =>
  ("value" in field ? String(field.value) : (field.textContent ?? "")).trim().length;
const isGone = (element: Element): boolean => !element.isConnected || !isShown(element);

/** Watches what follows a press on Send, or Enter in a composer. */
class Attempt {
  readonly #since = performance.now();
  readonly #alerts = new Set(document.querySelectorAll(ALERTS));
  readonly #changes = new MutationObserver((changes) => this.#readNotices(changes));
  readonly #requests = new PerformanceObserver((list) => this.#readRequests(list.getEntries()));
  #said?: "sent" | "not sent";
  #answeredAt = Number.POSITIVE_INFINITY;

  constructor(
    private readonly draft: Element | undefined,
    private readonly button: Element | undefined,
  ) {
    this.#changes.observe(document.body, { childList: true, subtree: true, characterData: true });
    this.#requests.observe({ type: "resource" });
  }

  /** Undefined while it is too early to say. */
  outcome(isLeaving: boolean): boolean | undefined {
    if (this.#said === "not sent") return false;
    if (this.draft && (isGone(this.draft) || lengthOf(this.draft) === 0)) return true;
    // Enter may have been a new line, so only the draft's going counts.
    if (!this.button) return this.#isLate() ? false : undefined;
    if (this.#said === "sent") return true;
    const isNew = (alert: Element) => !this.#alerts.has(alert) && isShown(alert);
    if ([...document.querySelectorAll(ALERTS)].some(isNew)) return false;
    const isAnswered = performance.now() - this.#answeredAt > OBJECTION_MS;
    if (isLeaving || isAnswered || (!this.draft && isGone(this.button))) return true;
    return this.#isLate() ? false : undefined;
  }

  end(): void {
    this.#changes.disconnect();
    this.#requests.disconnect();
  }

  #isLate(): boolean {
    return performance.now() - this.#since > (this.button ? PATIENCE_MS : PATIENCE_MS / 4);
  }

  #readNotices(changes: MutationRecord[]): void {
    const nodes = changes.slice(0, 50).flatMap(({ addedNodes, target, type }) => {
      return type === "characterData" ? [target] : [...addedNodes].slice(0, 10);
    });
    for (const text of nodes.map((node) => node.textContent ?? "")) {
      const said = text.length < 80 && this.button ? words(text) : "";
      if (SENT.test(said) || (/^(?:.* )?sen[dt](?: |$)/.test(said) && NOT_SENT.test(said)))
        this.#said = NOT_SENT.test(said) ? "not sent" : "sent";
    }
  }

  #readRequests(entries: PerformanceEntryList): void {
    for (const { startTime, initiatorType, responseStatus } of entries as PerformanceResourceTiming[]) {
      const isItsOwn = startTime >= this.#since && startTime < this.#since + LOOK_MS;
      if (
        isItsOwn &&
        /fetch|xmlhttprequest/.test(initiatorType) &&
        responseStatus >= 200 &&
        responseStatus < 400
      )
        this.#answeredAt = Math.min(this.#answeredAt, performance.now());
    }
  }
}

export function watchSends(page: Watching): void {
  let typedIn: Element | undefined;
  let attempt: Attempt | undefined;

  const settle = (own: Attempt, isLeaving: boolean): unknown => {
    // Once an app has changed its route, the page is about to end, which settles it.
    if (own !== attempt || !(isLeaving || page.isShown)) return;
    const went = own.outcome(isLeaving);
    if (went === undefined && !isLeaving) return page.after(LOOK_MS, () => settle(own, false));
    own.end();
    attempt = undefined;
    if (went) page.note({ kind: "send" });
  };
  const begin = (draft: Element | undefined, button?: Element) => {
    attempt?.end();
    const own = new Attempt(draft, button);
    attempt = own;
    page.after(LOOK_MS, () => settle(own, false));
  };
  const draftFor = (button: Element) => {
    const near = formAround(button)?.querySelectorAll('textarea, [contenteditable], [role="textbox"]') ?? [];
    return [...near, typedIn].find((field) => field && !isGone(field) && lengthOf(field) > 0);
  };
  const press = (button: Element) => {
    const names = controlNames(button).filter((name) => effectOfName(name) === "send");
    const draft = names.length > 0 ? draftFor(button) : undefined;
    // With nothing written, "Reply" only opens a composer, and "Send feedback" is something else.
    const isPlainSend = (name: string) =>
      effectOfName(`${name} x`) === "send" && !words(name.replace(/\(.*/, "")).includes(" ");
    if (draft || names.some(isPlainSend)) begin(draft, button);
  };

  page.on("input", (event) => {
    const field = targetOf(event);
    if (field && takesText(field) && !isSearch(field)) typedIn = field;
  });
  page.on("click", (event) => {
    const target = targetOf(event);
    const button = target && closest(target, BUTTONS);
    if (button) press(button);
  });
  page.on("keydown", (event) => {
    const field = targetOf(event);
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !field) return;
    if (field.matches('[role="button"]')) return press(field);
    // Enter in a recipient's field empties that too.
    const isDraft = takesText(field) && (isMultiline(field) || isComposer(field)) && !isSearch(field);
    if (isDraft && lengthOf(field) > 0) begin(field);
  });
  page.beforeEnd(() => attempt && settle(attempt, true));
}
