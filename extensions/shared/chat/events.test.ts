import { expect, test } from "vitest";
import type { ChatEvent, WholeChat } from "../api.generated";
import { applied } from "./events";

const question = { id: "m_1", role: "user", text: "When?", fileIds: ["f_1"] };
const start = { type: "start", question, messageId: "m_2", model: "small" };

function after(...events: object[]): WholeChat {
  const empty = { messages: [], approvals: [], files: [] } as unknown as WholeChat;
  return ([start, ...events] as ChatEvent[]).reduce(applied, empty);
}

test("a reply that starts again keeps only what stands", () => {
  const text = (piece: string) => ({ type: "text", text: piece });
  const { messages } = after(
    text("Looking. "),
    text("It i"),
    { type: "rewind", kept: "Looking. " },
    text("May."),
  );
  expect(messages).toMatchObject([question, { id: "m_2", text: "Looking. May.", fileIds: [] }]);
});

test("a step is listed once, in its last state", () => {
  const step = (id: string, state: string) => ({ type: "step", step: { id, state } });
  const { messages } = after(step("a", "running"), step("b", "running"), step("a", "failed"));
  expect(messages[1]?.steps?.map(({ state }) => state)).toEqual(["failed", "running"]);
});

test("no question outlives its answer", () => {
  const asked = ["q_1", "q_2"].map((id) => ({ type: "approval", approval: { id } }));
  expect(after(...asked, { type: "decided", id: "q_1" }).approvals).toEqual([{ id: "q_2" }]);
  const ended = after(...asked, { type: "done", message: { id: "m_2", status: "stopped" } });
  expect(ended).toMatchObject({
    answering: false,
    approvals: [],
    messages: [question, { status: "stopped" }],
  });
});
