import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ModelList } from "../api.generated";
import { Select } from "../ui/controls";
import { Icon } from "../ui/icons";
import type { Conversation } from "./conversation";
import { About } from "./message";
import { Files, type Opener } from "./sources";

const LONGEST_MESSAGE = 32_000;

interface ComposerProps {
  conversation: Conversation;
  opener: Opener;
  /** The one that is set. */
  model: string;
}

export function Composer({ conversation, opener, model }: ComposerProps): VNode {
  const { draft, context, uploads, chat } = conversation.shown;
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), [context, chat === undefined]);
  useLayoutEffect(() => {
    const { style } = box.current as HTMLTextAreaElement;
    style.height = "auto";
    style.height = `${box.current?.scrollHeight}px`;
  }, [draft]);

  function send(event: Event): void {
    event.preventDefault();
    void conversation.say();
  }

  function paste(event: ClipboardEvent): void {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Text that was copied from a document often brings a picture of itself.
    if (files.length > 0 && !types.includes("text/plain")) void conversation.attach([...files]);
  }

  return (
    <form class="stack composer" onSubmit={send}>
      {context && (
        <div class="row">
          <About context={context} />
          <button
            type="button"
            class="button quiet small"
            aria-label="Ask without the page"
            onClick={() => conversation.change({ context: undefined })}
          >
            <Icon name="cross" />
          </button>
        </div>
      )}
      <Files
        files={conversation.waitingFiles}
        opener={opener}
        onRemove={({ id }) => conversation.detach(id)}
      />
      {uploads > 0 && <p class="hint">Reading the file…</p>}
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        value={draft}
        maxLength={LONGEST_MESSAGE}
        aria-label="Message"
        placeholder="Ask, or say what to do"
        onInput={(event) => conversation.change({ draft: event.currentTarget.value })}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && send(event)}
        onPaste={paste}
      />
      <div class="row tools">
        <button
          type="button"
          class="button quiet"
          aria-label="Attach a file"
          onClick={() => picker.current?.click()}
        >
          <Icon name="clip" />
        </button>
        <input
          type="file"
          ref={picker}
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            void conversation.attach([...(input.files ?? [])]);
            input.value = "";
          }}
        />
        <div class="grow">
          <ModelPicker conversation={conversation} model={model} />
        </div>
        {conversation.answering ? (
          <button
            key="end"
            type="button"
            class="button"
            data-action="end-answer"
            onClick={() => conversation.stop()}
          >
            End <kbd>Esc</kbd>
          </button>
        ) : (
          <button
            key="send"
            type="submit"
            class="button primary"
            aria-label="Send"
            disabled={!draft.trim() || uploads > 0}
          >
            <Icon name="send" />
          </button>
        )}
      </div>
    </form>
  );
}

function ModelPicker({ conversation, model }: Omit<ComposerProps, "opener">): VNode {
  const [listed, setListed] = useState<string[]>([]);
  useEffect(() => {
    conversation.get<ModelList>("/v1/assistant/models").then(
      ({ models }) => setListed(models),
      // The one that is set is then the only choice.
      () => {},
    );
  }, [conversation, model]);
  const chosen = conversation.shown.model || model;
  return (
    <Select
      label="Model"
      unseenLabel
      value={chosen}
      options={[...new Set([model, chosen, ...listed])].map((name) => [name, name])}
      onChange={(name) => conversation.change({ model: name === model ? "" : name })}
    />
  );
}
