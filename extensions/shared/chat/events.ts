// What each event of an answer's stream does to its chat. Pure.

import type { ChatEvent, ChatMessage, WholeChat } from "../api.generated";

function replaced<Item extends { id: string }>(items: Item[], item: Item): Item[] {
  return items.some(({ id }) => id === item.id)
    ? items.map((old) => (old.id === item.id ? item : old))
    : [...items, item];
}

export function applied(chat: WholeChat, event: ChatEvent): WholeChat {
  const answer = (change: (last: ChatMessage) => Partial<ChatMessage>): WholeChat => ({
    ...chat,
    messages: chat.messages.map((one) => (one === chat.messages.at(-1) ? { ...one, ...change(one) } : one)),
  });
  switch (event.type) {
    case "start": {
      const { question, messageId: id, model } = event;
      const empty = { id, model, role: "assistant", text: "", status: "answering" } as const;
      const begun = { ...question, ...empty, fileIds: [], context: undefined };
      return { ...chat, answering: true, messages: [...chat.messages, question, begun] };
    }
    case "text":
      return answer(({ text }) => ({ text: text + event.text }));
    case "rewind":
      return answer(() => ({ text: event.kept }));
    case "step":
      return answer(({ steps = [] }) => ({ steps: replaced(steps, event.step) }));
    case "approval":
      return { ...chat, approvals: replaced(chat.approvals, event.approval) };
    case "decided":
      return { ...chat, approvals: chat.approvals.filter(({ id }) => id !== event.id) };
    case "file": {
      const withFile = answer(({ fileIds = [] }) => ({ fileIds: [...new Set([...fileIds, event.file.id])] }));
      return { ...withFile, files: replaced(chat.files, event.file) };
    }
    case "done":
      return { ...chat, answering: false, approvals: [], messages: replaced(chat.messages, event.message) };
    default:
      return chat;
  }
}
