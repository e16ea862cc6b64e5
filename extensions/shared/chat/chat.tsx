// One chat, as the side panel and the console both show it.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApprovalCard } from "../agents/approval";
import { Problem, Message as Sentence } from "../ui/controls";
import { Composer } from "./composer";
import { type Conversation, useShown } from "./conversation";
import { Message } from "./message";
import { useOpener } from "./sources";
import "./chat.css";

const NEAR_END_PX = 60;

interface ChatProps {
  conversation: Conversation;
  model: string;
  /** Shown while there is no message. */
  greeting: ComponentChildren;
  /** Given where the extension shows the browser's questions itself. */
  prompts?: ComponentChildren;
}

export function Chat({ conversation, model, greeting, prompts }: ChatProps): VNode {
  const { chat, notice, error } = useShown(conversation);
  const { messages = [], files = [], approvals = [] } = chat ?? {};
  const opener = useOpener(conversation);
  const [dropping, setDropping] = useState(false);
  const log = useRef<HTMLElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    follows.current = true;
  }, [messages.length]);
  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });

  function drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDropping(event.type === "dragover");
    if (event.type === "drop") void conversation.attach([...event.dataTransfer.files]);
  }

  return (
    <section
      class="chat"
      aria-label="Chat"
      data-dropping={dropping}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <section
        class="log"
        ref={log}
        aria-label="Messages"
        aria-live="polite"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes focus
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
        }}
      >
        {messages.length === 0 && greeting}
        <ol class="stack messages">
          {messages.map((message) => (
            <Message key={message.id} message={message} files={files} opener={opener} />
          ))}
        </ol>
        {messages.at(-1)?.status === "paused" && !conversation.answering && (
          <div class="row going-on">
            {["Keep going", "Until done"].map((words, place) => (
              <button
                key={words}
                type="button"
                class={place ? "button" : "button primary"}
                onClick={() => conversation.say(words)}
              >
                {words}
              </button>
            ))}
          </div>
        )}
      </section>
      <div class="stack waiting">
        {prompts}
        {approvals
          .filter(({ tool }) => prompts === undefined || tool === "import_files")
          .map((approval) => (
            <ApprovalCard
              key={approval.id}
              approval={approval}
              asker={{}}
              onAnswer={(decision) => conversation.decide(approval.id, decision)}
            />
          ))}
        {notice && (
          <p class="hint" role="status">
            <Sentence text={notice} />
          </p>
        )}
        <Problem text={error} />
        {opener.shown}
      </div>
      <Composer conversation={conversation} opener={opener} model={model} />
    </section>
  );
}
