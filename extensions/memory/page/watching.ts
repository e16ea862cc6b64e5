// One page, from when the worker names it until the tab goes on or the worker says stop.

import { pageClass } from "../../agent/page/signals/page-class";
import { withoutEchoes } from "../echoes";
import { type Observation, type Report, routeOf, type Scope, type Untimed, type Watch } from "../reports";
import { Debouncer } from "./debouncing";
import { type Listening, listenUntil } from "./listening";
import { isBareSignIn } from "./sign-in";
import { typedHere, typedLately } from "./typing";

const ACTED_MS = 5000;

export class Watching implements Listening {
  readonly #ended = new AbortController();
  readonly #endings: (() => void)[] = [];
  readonly debouncer = new Debouncer();
  readonly on = listenUntil(this.#ended.signal);
  #ready: Observation[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #actedAt = 0;
  #isVouched: boolean;
  /** As last reported. */
  title = document.title;

  constructor(
    public told: Watch,
    readonly scope: Scope,
  ) {
    this.#isVouched = told.isKnown;
    for (const type of ["pointerdown", "keydown"] as const) {
      this.on(type, () => {
        this.#actedAt = Date.now();
      });
    }
    this.on("pagehide", () => this.end());
    // The browser may drop what a page sends from `pagehide`, once another process has the tab.
    this.onSettingOut(() => {
      this.#ready.push(...this.debouncer.take(Number.POSITIVE_INFINITY));
      this.report({ typed: typedHere() });
    });
  }

  get isOver(): boolean {
    return this.#ended.signal.aborted;
  }

  /** False once an app has gone on to another route, which the worker has yet to rule on. */
  get isShown(): boolean {
    return !this.isOver && routeOf(location.href) === this.told.route;
  }

  after(ms: number, work: () => unknown): void {
    setTimeout(() => this.isOver || work(), ms);
  }

  /** When a link, a form or a script asks for another document. The page may stay, as for a download. */
  onSettingOut(work: () => void): void {
    const { navigation } = globalThis as { navigation?: EventTarget };
    const hear = (event: Event) =>
      (event as { destination?: { sameDocument: boolean } }).destination?.sameDocument || work();
    navigation?.addEventListener("navigate", hear, { passive: true, signal: this.#ended.signal });
  }

  beforeEnd(work: () => void): void {
    this.#endings.push(work);
  }

  /** Debounced and bounded. */
  note(observation: Untimed): void {
    if (!this.isShown && !this.isOver) return;
    this.debouncer.add({ ...observation, at: Date.now() });
    if (this.#isVouched) this.#plan();
    else this.report();
  }

  /** For what bounds itself. */
  noteNow(observation: Untimed): void {
    this.#ready.push({ ...observation, at: Date.now() });
    this.report();
  }

  /** For when the tab may be frozen or closed next. */
  flush(): void {
    this.#ready.push(...this.debouncer.take(Number.POSITIVE_INFINITY));
    if (this.#ready.length > 0) this.report();
  }

  vouch(): void {
    if (!this.#isVouched) this.report();
  }

  report(more: Partial<Report> = {}): void {
    if (!this.isOver) this.#send(this.isShown, more);
  }

  end(): void {
    if (this.isOver) return;
    const wasShown = this.isShown;
    this.#ended.abort();
    for (const work of this.#endings) work();
    this.#ready.push(...this.debouncer.take(Number.POSITIVE_INFINITY));
    this.#send(wasShown, { typed: typedHere() });
  }

  #plan(): void {
    clearTimeout(this.#timer);
    const due = this.debouncer.due();
    if (due !== undefined) this.#timer = setTimeout(() => this.report(), due - Date.now() + 1);
  }

  /** A page can turn into a sign-in page at any time, so each report looks again. */
  #keptBack(): Report["keptBack"] {
    const found = pageClass() ?? (isBareSignIn() ? "sign-in" : undefined);
    // A search for a bank has a bank's title.
    return found === "sign-in" || !(this.told.isRuled || this.told.isResults) ? found : undefined;
  }

  #send(isShown: boolean, more: Partial<Report> = {}): void {
    if (!isShown && !this.#isVouched) return;
    const keptBack = isShown ? this.#keptBack() : undefined;
    const observations = [...this.#ready, ...this.debouncer.take(Date.now())];
    const title = this.#isVouched || !this.scope.actions ? undefined : document.title;
    this.title = title ?? this.title;
    const acted = Date.now() - this.#actedAt < ACTED_MS;
    const told = keptBack
      ? { observations: [] }
      : { ...withoutEchoes({ title, observations }, typedLately()), acted, ...more };
    this.#ready = [];
    this.#isVouched = true;
    const report: Report = { type: "report", page: this.told.page, keptBack, ...told };
    // The extension was updated or removed, and left this script behind.
    const isOrphan = !chrome.runtime?.id;
    if (!isOrphan) void chrome.runtime.sendMessage(report).catch(() => {});
    if (keptBack || isOrphan) this.#ended.abort();
    else this.#plan();
  }
}
