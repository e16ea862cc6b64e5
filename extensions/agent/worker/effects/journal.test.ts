import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Entry, ErrorCode, Recalled, Risk, Verification } from "../../../shared/wire";
import { type Disk, Journal, stateAfter } from "./journal";

interface Step {
  do: string;
  id?: string;
  generation?: number;
  verification?: Verification;
  refuted?: boolean;
  expect?: unknown;
}

const file = new URL("../../../../bench/simulated/journal_vectors.json", import.meta.url);
const vectors: { results: [Risk, Verification, ErrorCode, string][]; scripts: Record<string, Step[]> } =
  JSON.parse(readFileSync(file, "utf8"));

class MemoryDisk implements Disk {
  committed = new Map<string, Entry>();
  buffered = new Map<string, Entry>();

  async get(actionId: string) {
    return this.buffered.get(actionId) ?? this.committed.get(actionId);
  }

  async add(entry: Entry) {
    if (this.committed.has(entry.actionId)) throw new Error("It is there already.");
    this.committed.set(entry.actionId, structuredClone(entry));
  }

  put(entry: Entry) {
    this.buffered.set(entry.actionId, structuredClone(entry));
  }
}

const evidence = { requests: [], socketMessage: false, navigations: 0, newTabs: 0, downloads: 0 };
const prepared = (actionId: string): Entry => ({
  actionId,
  state: "prepared",
  risk: "high",
  prints: [],
  evidence,
});

function inWords({ entries: [entry], answers }: Recalled): string {
  if (!entry) return "absent";
  return [entry.state, entry.outcome?.verification, answers[entry.actionId] && "with its answer"]
    .filter(Boolean)
    .join(", ");
}

test.each(vectors.results)(
  "at %s risk, a result that is %s with %s leaves an action %s",
  (risk, verification, code, state) => {
    expect(stateAfter(verification, risk, code)).toBe(state);
  },
);

test.each(Object.entries(vectors.scripts))("%s", async (_name, steps) => {
  const disk = new MemoryDisk();
  let journal = new Journal(disk);
  let entry = prepared("a");
  for (const step of steps) {
    const { id: actionId = "a", generation, verification = "not_run" } = step;
    let got: unknown;
    if (step.do === "connect") journal.generation = generation;
    else if (step.do === "accept") got = journal.accepts({ actionId, generation: generation ?? 0 });
    else if (step.do === "bar") journal.bar(actionId);
    else if (step.do === "commit") {
      entry = prepared(actionId);
      got = await journal.commit(entry).then(
        () => true,
        () => false,
      );
    } else if (step.do === "finish") {
      const error =
        verification === "passed"
          ? undefined
          : ({ code: "CANCELLED", message: "", retryable: false } as const);
      journal.finish(entry, { ok: !error, error, verification, metadata: {} }, step.refuted);
    } else if (step.do === "recall") got = inWords(await journal.recall([actionId]));
    else {
      if (step.do === "crash") disk.buffered.clear();
      journal = new Journal(disk);
    }
    expect(got, JSON.stringify(step)).toBe(step.expect);
  }
});

test("an action that ends while its commit is on the way is on disk as not executed", async () => {
  const disk = new MemoryDisk();
  const [journal, entry] = [new Journal(disk), prepared("a")];
  const committed = journal.commit(entry);
  journal.finish(entry, { ok: false, verification: "not_run", metadata: {} });
  await committed;
  expect(inWords(await new Journal(disk).recall(["a"]))).toBe("not_executed, not_run");
});
