// The debugger's attachment to one tab, and to its cross-origin frames.

import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping";
import { isFirefox } from "../../../shared/platform";
import { keepDrawing } from "../agent-window";
import { ignore } from "../signal";

type Commands = ProtocolMapping.Commands;
type Method = keyof Commands;
export type Events = { [E in keyof ProtocolMapping.Events]: ProtocolMapping.Events[E][0] };
export type DebuggerEvent = { [E in keyof Events]: { method: E; params: Events[E] } }[keyof Events];

/** The browser's debugging bar goes away once every tab has been idle this long. */
const DETACH_AFTER_MS = 30_000;
/** Frames cost CPU, and are needed only while the page reacts to an agent. */
const FRAMES_AFTER_MS = 5000;
/** Long enough for the next step of a batch, and too short for the person to get there. */
const CHOOSERS_AFTER_MS = 150;

// The hooks miss listeners that were added before they came. Adding a null one shows them the element.
const EARLIER_LISTENERS = `for (const element of document.querySelectorAll("body *")) {
  const { click, mousedown, pointerdown } = getEventListeners(element);
  if (click || mousedown || pointerdown) element.addEventListener("click", null);
}`;

/** Site memory reads the names in a request's body, and checks whether the page showed a response. */
const BODIES = { maxTotalBufferSize: 2_000_000, maxResourceBufferSize: 500_000, maxPostDataSize: 32_000 };
const NO_BODIES = { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 };

let hooks: Promise<string> | undefined;

export class Session {
  mainFrame = "";
  readonly frames = new Set<string>();
  readonly workers = new Set<string>();
  #attached?: Promise<void>;
  #drawing = false;
  #intercepting: (string | undefined)[] = [];
  #release?: ReturnType<typeof setTimeout>;
  #timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private readonly tabId: number) {}

  send<M extends Method>(
    method: M,
    params?: Commands[M]["paramsType"][0],
    sessionId?: string,
  ): Promise<Commands[M]["returnType"]> {
    const target = { tabId: this.tabId, sessionId };
    return chrome.debugger.sendCommand(target, method, params as Record<string, unknown>) as Promise<never>;
  }

  get attached(): boolean {
    return this.#attached !== undefined;
  }

  /** Attaches if need be, and makes the tab behave as if it were in front. */
  async wake(): Promise<void> {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#attached ??= this.#attach().catch(async (error) => {
      await this.detach();
      throw error;
    });
    await this.#attached;
    if (isFirefox) return keepDrawing(this.tabId);
    if (this.#drawing) return;
    this.#drawing = true;
    // An inactive tab draws no frames, and drops input, unless something watches it.
    await this.send("Page.startScreencast", { maxWidth: 16, maxHeight: 16, everyNthFrame: 1000 }).catch(
      () => {
        this.#drawing = false;
      },
    );
  }

  /** `needed` holds the attachment past its time: an open dialog would be lost with it. */
  rest(needed: () => boolean): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    const stopDrawing = () => {
      this.#drawing = false;
      void this.send("Page.stopScreencast").catch(ignore);
    };
    this.#timers = [
      setTimeout(stopDrawing, FRAMES_AFTER_MS),
      setTimeout(() => (needed() ? this.rest(needed) : this.detach()), DETACH_AFTER_MS),
    ];
  }

  /** Keeps the browser's own file picker off the person's screen. Input may overtake this, so it must wait. */
  interceptChoosers(withFrames: boolean): Promise<unknown> | undefined {
    clearTimeout(this.#release);
    const sessions = [undefined, ...(withFrames ? this.frames : [])];
    const fresh = sessions.filter((sessionId) => !this.#intercepting.includes(sessionId));
    this.#intercepting.push(...fresh);
    return fresh.length > 0 ? this.#intercept(fresh, true) : undefined;
  }

  releaseChoosers(): void {
    clearTimeout(this.#release);
    this.#release = setTimeout(() => this.#intercept(this.#intercepting.splice(0), false), CHOOSERS_AFTER_MS);
  }

  #intercept(sessions: (string | undefined)[], enabled: boolean): Promise<unknown> {
    return Promise.all(
      sessions.map((id) => this.send("Page.setInterceptFileChooserDialog", { enabled }, id).catch(ignore)),
    );
  }

  async #attach(): Promise<void> {
    await chrome.debugger.attach({ tabId: this.tabId }, "1.3");
    const [{ frameTree }] = await Promise.all([
      this.send("Page.getFrameTree"),
      this.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
      this.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] }),
      this.#prepare(),
    ]);
    this.mainFrame = frameTree.frame.id;
    if (frameTree.frame.url === "about:blank") return;
    await this.send("Runtime.evaluate", { expression: EARLIER_LISTENERS, includeCommandLineAPI: true });
  }

  async #prepare(sessionId?: string): Promise<void> {
    hooks ??= fetch("hooks.js").then((response) => response.text());
    const source = await hooks;
    const frames = {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      // The browser holds a worker at its start even if it is left out here, and then for good.
      filter: [{ type: "iframe" }, { type: "worker" }, { type: "worklet" }],
    };
    await Promise.all([
      this.send("Page.enable", {}, sessionId),
      this.send("Network.enable", sessionId ? NO_BODIES : BODIES, sessionId),
      this.send("Page.addScriptToEvaluateOnNewDocument", { source, runImmediately: true }, sessionId),
      this.send("Target.setAutoAttach", frames, sessionId),
      sessionId && this.send("Runtime.runIfWaitingForDebugger", undefined, sessionId),
    ]);
  }

  note({ method, params }: DebuggerEvent): void {
    if (method === "Target.attachedToTarget" && params.targetInfo.type !== "iframe") {
      this.workers.add(params.sessionId);
      void this.send("Network.enable", NO_BODIES, params.sessionId).catch(ignore);
      void this.send("Runtime.runIfWaitingForDebugger", undefined, params.sessionId).catch(ignore);
    } else if (method === "Target.attachedToTarget") {
      this.frames.add(params.sessionId);
      void this.#prepare(params.sessionId).catch(ignore);
    } else if (method === "Target.detachedFromTarget") {
      this.frames.delete(params.sessionId);
      this.workers.delete(params.sessionId);
    } else if (method === "Page.screencastFrame") {
      void this.send("Page.screencastFrameAck", { sessionId: params.sessionId }).catch(ignore);
    }
  }

  /** Resolves once every event that the page has caused so far has been heard. */
  async flush(withFrames: boolean): Promise<void> {
    const sessions = [undefined, ...(withFrames ? this.frames : [])];
    await Promise.all(
      sessions.map((id) => this.send("Runtime.evaluate", { expression: "0" }, id).catch(ignore)),
    );
  }

  noteDetached(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#attached = undefined;
    this.#drawing = false;
    this.#intercepting = [];
    this.frames.clear();
    this.workers.clear();
  }

  async detach(): Promise<void> {
    this.noteDetached();
    await chrome.debugger.detach({ tabId: this.tabId }).catch(ignore);
  }
}
