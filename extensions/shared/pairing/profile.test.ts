import { expect, test } from "vitest";
import { agreedId } from "./profile";

test.each([
  [false, false, "a"],
  [true, false, "a"],
  [false, true, "m"],
  [true, true, "a"],
])("with the Agent's id used %s and Memory's used %s, both choose %s", (agentUsed, memoryUsed, id) => {
  const agent = { id: "a", used: agentUsed };
  const memory = { id: "m", used: memoryUsed };
  expect([agreedId("agent", agent, memory), agreedId("memory", memory, agent)]).toEqual([id, id]);
});

test("an extension without the other keeps its id", () => {
  expect(agreedId("memory", { id: "m", used: false }, undefined)).toBe("m");
});
