import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChatListing } from "../api.generated";
import { Empty, Untrusted } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import { Icon } from "../ui/icons";
import { legible } from "../ui/legible";
import type { Conversation } from "./conversation";

interface ChatListProps {
  conversation: Conversation;
  chats: ChatListing[];
  onOpen(id: string): void;
  onDeleted(id: string): void;
}

export function ChatList({ conversation, chats, onOpen, onDeleted }: ChatListProps): VNode {
  const [deleting, setDeleting] = useState<ChatListing>();
  async function remove({ id }: ChatListing): Promise<void> {
    await conversation.host.send("DELETE", `/v1/chats/${id}`);
    onDeleted(id);
  }
  if (chats.length === 0) return <Empty title="No chats yet">Ask something, and it is kept here.</Empty>;
  return (
    <>
      <ul>
        {chats.map((chat) => (
          <li
            key={chat.id}
            class="chat-entry"
            aria-current={chat.id === conversation.shown.chat?.id || undefined}
          >
            <button type="button" class="grow" onClick={() => onOpen(chat.id)}>
              <span class="one-line">
                <Untrusted text={chat.title} />
              </span>
              <span class="hint">
                {chat.answering ? "Answering…" : new Date(chat.updatedAt).toLocaleDateString()}
              </span>
            </button>
            <button
              type="button"
              class="button quiet small"
              aria-label={`Delete ${legible(chat.title)}`}
              onClick={() => setDeleting(chat)}
            >
              <Icon name="trash" />
            </button>
          </li>
        ))}
      </ul>
      {deleting && (
        <Confirm
          title="Delete this chat?"
          action="Delete the chat"
          onConfirm={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        >
          <p>
            “<Untrusted text={deleting.title} />” goes, with its files. What was imported stays in memory.
          </p>
        </Confirm>
      )}
    </>
  );
}
