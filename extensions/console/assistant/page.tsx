// The Assistant page. /assistant/CHAT_ID shows one chat, and /assistant/settings the model.

import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { ChatPage, ModelSettings } from "../../shared/api.generated";
import { Chat } from "../../shared/chat/chat";
import { ChatList } from "../../shared/chat/chat-list";
import { Conversation, useEscape, useShown } from "../../shared/chat/conversation";
import { Empty } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import { send } from "../api/client";
import { usePlace } from "../api/context";
import { usePaged } from "../api/paged";
import { useResource } from "../api/resource";
import { Loaded, Page, Tabs } from "../shell/page";
import { Link, navigate, useAddress } from "../shell/router";
import { AssistantSettings } from "./settings";
import "./assistant.css";

const TABS: [string, string][] = [
  ["/assistant", "Chats"],
  ["/assistant/settings", "Model and settings"],
];

export function AssistantPage(): VNode {
  const { may } = usePlace();
  const [, id] = useAddress().segments;
  const model = useResource<ModelSettings>(may.seeContent ? "/v1/assistant/settings" : undefined, ["chats"]);
  const atSettings = id === "settings";
  return (
    <Page
      title="Assistant"
      lede="Here it answers from your memory and your files. In the side panel it browses too."
    >
      {may.seeContent ? (
        <>
          <Tabs
            label="Parts of the assistant"
            tabs={TABS}
            at={atSettings ? "/assistant/settings" : "/assistant"}
          />
          <Loaded resource={model}>
            {(set) => (atSettings ? <AssistantSettings model={set} /> : <Chats id={id} model={set.model} />)}
          </Loaded>
        </>
      ) : (
        <Empty title="Not for your role">
          It would read this collection's content. Choose one of your own.
        </Empty>
      )}
    </Page>
  );
}

function Chats({ id, model }: { id: string | undefined; model: string | null | undefined }): VNode {
  const { collection } = usePlace();
  const conversation = useMemo(
    () =>
      new Conversation({
        send: (method, path, sending) => send(method, path, { ...sending, collection }),
        console: `${location.origin}/console`,
      }),
    [collection],
  );
  const shownId = useShown(conversation).chat?.id;
  const pages = usePaged<ChatPage>("/v1/chats", ["chats"]);
  const chats = pages.data?.flatMap((page) => page.chats);
  const listed = chats?.find((chat) => chat.id === shownId);
  useEscape(conversation);
  useEffect(() => () => void conversation.open(), [conversation]);
  useEffect(() => void (id !== shownId && conversation.open(id)), [conversation, id]);
  useEffect(() => void (shownId && !id && navigate(`/assistant/${shownId}`, { replace: true })), [shownId]);
  // The side panel may have added to it.
  useEffect(() => void conversation.refresh(), [listed?.updatedAt]);

  if (!model) {
    return (
      <Empty title="The assistant needs a model">
        <Link to="/assistant/settings">Choose one</Link>: Anthropic's, or any on an OpenAI-compatible server.
      </Empty>
    );
  }
  const greeting = (
    <Empty title="What would you like to know?">
      Try “which boots did I look at last week?”, or drop a file here.
    </Empty>
  );
  return (
    <div class="chats">
      <Chat conversation={conversation} model={model} greeting={greeting} />
      <div class="stack">
        <button type="button" class="button" onClick={() => navigate("/assistant")}>
          <Icon name="plus" />
          New chat
        </button>
        <Loaded resource={{ ...pages, data: chats }}>
          {(all) => (
            <ChatList
              conversation={conversation}
              chats={all}
              onOpen={(chosen) => navigate(`/assistant/${chosen}`)}
              onDeleted={(deleted) => deleted === id && navigate("/assistant", { replace: true })}
            />
          )}
        </Loaded>
        {pages.more && (
          <button type="button" class="button quiet" onClick={pages.more}>
            Older chats
          </button>
        )}
      </div>
    </div>
  );
}
