// What an action changes inside documents, as told by the engines of the frames that watch it.

import { disarmed } from "../looking/wording";
import { DocumentGone } from "../refusal";
import { tellEngine } from "../tab/engine";
import type { TabView } from "../tab/tab-view";
import type { Frame, Reply } from "../view";
import { differenceLines } from "./changes";
import { followDiversion } from "./diversions";

export class Inward {
  /** The frame that gets the input comes first. */
  readonly #watched = new Map<string, Frame>();
  #reports: { frame: Frame; report: Reply<"report"> }[] = [];
  #frameReplaced = false;
  /** The field was read back, and holds exactly the text that was typed. */
  asTyped = false;

  constructor(private readonly view: TabView) {}

  /** Whether the frame's engine is watching for this action already. From now on it counts as watching. */
  watches(frame: Frame): boolean {
    const known = this.#watched.has(frame.documentId);
    this.#watched.set(frame.documentId, frame);
    return known;
  }

  get inFrame(): boolean {
    return [...this.#watched.values()].some((frame) => frame.parent);
  }

  async #each<T>(ask: (frame: Frame) => Promise<T>): Promise<T[]> {
    const replies = [...this.#watched.values()].map((frame) =>
      ask(frame).catch((error) => {
        if (!(error instanceof DocumentGone)) throw error;
        this.#watched.delete(frame.documentId);
        this.#frameReplaced = true;
        return undefined;
      }),
    );
    return (await Promise.all(replies)).filter((reply) => reply !== undefined);
  }

  async freshen(): Promise<void> {
    await this.#each((frame) => this.view.ask(frame, "freshen"));
  }

  /** Waits until each frame has done what the input set off, and carries out what they diverted. */
  quiet(patience: number): Promise<Reply<"quiet">[]> {
    return this.#each(async (frame) => {
      const reply = await this.view.ask(frame, "quiet", patience);
      for (const diversion of reply.diversions) await followDiversion(this.view, frame, diversion);
      return reply;
    });
  }

  async look(byKey: boolean): Promise<void> {
    this.#reports = await this.#each(async (frame) => ({
      frame,
      report: await this.view.ask(frame, "report", byKey),
    }));
  }

  /** The content changed because of the input. */
  get changed(): boolean {
    return this.#frameReplaced || this.#reports.some(({ report }) => report.caused);
  }

  /** The control took the input, with no change in content: it has the focus, say, or the page scrolled. */
  get taken(): boolean {
    return this.#reports.some(({ report }) => report.scrolled || report.control.result !== undefined);
  }

  /** The page has yet to read a response that the input asked for, or to hand over what it diverted. */
  get busy(): boolean {
    return this.#reports.some(({ report }) => report.busy);
  }

  get putBack(): boolean | undefined {
    return this.#reports[0]?.report.control.putBack;
  }

  /** The lines for `changes`, or null where a new outline says it better. */
  tell(withControl: boolean): string[] | null {
    const parts = this.#reports.map(({ frame, report }) =>
      differenceLines(this.view, frame, report, this.asTyped),
    );
    if (this.#frameReplaced || parts.includes(null)) return null;
    const notes = this.#reports.flatMap(({ report: { control, scrolled, notes } }) => [
      ...(withControl ? [disarmed(control.result ?? ""), scrolled ? "the page scrolled" : ""] : []),
      ...notes.map(disarmed),
    ]);
    return [...notes.filter(Boolean), ...parts.flatMap((part) => part ?? [])];
  }

  end(): void {
    for (const { documentId } of this.#watched.values()) tellEngine(documentId, "disarm");
  }
}
