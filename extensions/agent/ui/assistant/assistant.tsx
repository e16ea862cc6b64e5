import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ChatPage, ModelSettings } from "../../../shared/api.generated";
import { Chat } from "../../../shared/chat/chat";
import { ChatList } from "../../../shared/chat/chat-list";
import { type Conversation, useShown } from "../../../shared/chat/conversation";
import { openPage } from "../../../shared/chat/markdown";
import { Empty, Message, Notice, Problem } from "../../../shared/ui/controls";
import { Icon } from "../../../shared/ui/icons";
import type { PanelState } from "../../panel";
import { Notices } from "../notices";
import { Prompts } from "../prompts/prompts";
import "./assistant.css";

const RECHECK_MS = 3000;

interface AssistantProps {
  state: PanelState;
  conversation: Conversation;
}

/** Reads again when `turn` changes, and while the answer is not `settled`. */
function useRead<Answer>(
  conversation: Conversation,
  path: string,
  turn: unknown,
  settled: (data: Answer) => boolean,
) {
  const [read, setRead] = useState<{ data?: Answer; error?: string }>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    async function again(): Promise<void> {
      const next: typeof read = await conversation.get<Answer>(path).then(
        (data) => ({ data }),
        (error: Error) => ({ error: error.message }),
      );
      if (!wanted) return;
      setRead((old) => ({ data: old.data, ...next }));
      if (!next.data || !settled(next.data)) timer = setTimeout(again, RECHECK_MS);
    }
    void again();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [conversation, turn]);
  return read;
}

export function Assistant({ state, conversation }: AssistantProps): VNode {
  const { chat } = useShown(conversation);
  const [listing, setListing] = useState(false);
  const turn = `${state.link.status} ${chat?.messages.length}`;
  const { data: model, error } = useRead<ModelSettings>(
    conversation,
    "/v1/assistant/settings",
    turn,
    (one) => one.configured,
  );
  const inConsole = (path: string) => (): void => openPage(`${conversation.host.console}/assistant${path}`);
  const waiting = (
    <>
      <Prompts state={state} />
      <Notices state={state} />
    </>
  );

  function show(chatId?: string): void {
    setListing(false);
    if (!chatId || chatId !== chat?.id) void conversation.open(chatId);
  }

  return (
    <div class="assistant">
      <div class="row chat-bar">
        <button type="button" class="button quiet small" data-action="new-chat" onClick={() => show()}>
          <Icon name="plus" />
          New
        </button>
        <button
          type="button"
          class="button quiet small"
          data-action="chats"
          aria-pressed={listing}
          onClick={() => setListing(!listing)}
        >
          <Icon name="clock" />
          Chats
        </button>
        <span class="grow" />
        <button
          type="button"
          class="button quiet small"
          data-action="console"
          onClick={inConsole(chat ? `/${chat.id}` : "")}
        >
          Open in console
        </button>
      </div>
      {model?.model && !listing ? (
        <Chat
          conversation={conversation}
          model={model.model}
          greeting={<Greeting state={state} />}
          prompts={waiting}
        />
      ) : (
        <div class="stack aside">
          {waiting}
          {listing && <Earlier conversation={conversation} onOpen={show} />}
          {state.link.status === "online" && <Problem text={error} />}
          {!listing && model && (
            <Notice tone="plain" icon="info" title="The assistant needs a model">
              <p>
                <Message text={model.help ?? ""} />
              </p>
              <button type="button" class="button primary" onClick={inConsole("/settings")}>
                Choose a model
              </button>
            </Notice>
          )}
        </div>
      )}
    </div>
  );
}

function Greeting({ state }: { state: PanelState }): VNode {
  return (
    <Empty title="What can I do for you?">
      {state.assistant.lends
        ? "Try “summarise this page”, or “get my latest bill and file it under Home”. You can drop files here."
        : "It answers from your memory and your files. To let it browse, see Settings."}
    </Empty>
  );
}

function Earlier({ conversation, onOpen }: { conversation: Conversation; onOpen(id: string): void }): VNode {
  const [deleted, setDeleted] = useState<string>();
  const { data, error } = useRead<ChatPage>(conversation, "/v1/chats", deleted, () => true);
  function onDeleted(id: string): void {
    setDeleted(id);
    if (id === conversation.shown.chat?.id) void conversation.open();
  }
  if (!data) return <Problem text={error} />;
  return (
    <>
      <ChatList conversation={conversation} chats={data.chats} onOpen={onOpen} onDeleted={onDeleted} />
      {data.nextCursor && <p class="hint">Older chats are in the console.</p>}
    </>
  );
}
