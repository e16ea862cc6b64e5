// A chat's files and citations, and how each opens.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChatFile, Citation, MemoryItem, WholeItem } from "../api.generated";
import { useAttempt } from "../ui/attempt";
import { Problem, Untrusted } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icons";
import { legible } from "../ui/legible";
import { save } from "../ui/save";
import type { Conversation } from "./conversation";
import { openPage } from "./markdown";

export interface Opener {
  source(citation: Citation): void;
  file(file: Pick<ChatFile, "id" | "name">): void;
  /** What was opened in this page, or why it could not be. */
  shown: VNode;
}

export function useOpener(conversation: Conversation): Opener {
  const { run, error } = useAttempt();
  const [item, setItem] = useState<MemoryItem>();

  async function download({ id, name }: Pick<ChatFile, "id" | "name">): Promise<void> {
    const response = await conversation.host.send(
      "GET",
      `/v1/chats/${conversation.shown.chat?.id}/files/${id}`,
    );
    // Once the hub has let go of a file, it sends the text under another name.
    const given = /filename\*=UTF-8''([^;]+)/i.exec(response.headers.get("content-disposition") ?? "")?.[1];
    save(await response.blob(), given ? decodeURIComponent(given) : name);
  }

  async function follow({ kind, id, fileId, title, href }: Citation): Promise<void> {
    if (kind === "page") return openPage(href);
    if (kind === "journey") return openPage(`${conversation.host.console}/trace/${id}`);
    if (fileId) return download({ id: fileId, name: title });
    setItem((await conversation.get<WholeItem>(href)).item);
  }

  return {
    source: (citation) => void run(() => follow(citation)),
    file: (file) => void run(() => download(file)),
    shown: item ? <ItemDialog item={item} onClose={() => setItem(undefined)} /> : <Problem text={error} />,
  };
}

function ItemDialog({ item, onClose }: { item: MemoryItem; onClose(): void }): VNode {
  return (
    <Dialog title={<Untrusted text={item.title} />} wide onClose={onClose}>
      <div class="stack">
        <p class="hint">
          <Untrusted
            text={[item.namespace, new Date(item.startedAt).toLocaleString()].filter(Boolean).join(" · ")}
          />
        </p>
        <p class="verbatim" dir="auto">
          {item.text}
        </p>
        <div class="dialog-buttons">
          <button type="button" class="button" data-action="cancel" onClick={onClose}>
            Close
          </button>
        </div>
      </div>
    </Dialog>
  );
}

const ICONS = { journey: "path", file: "file", page: "globe", item: "folder", task: "agent" } as const;

export function Sources({ citations, opener }: { citations: Citation[]; opener: Opener }): VNode | null {
  if (citations.length === 0) return null;
  return (
    <ul class="chips" aria-label="Sources">
      {citations.map((citation) => (
        <li key={citation.number} class="chip">
          <button type="button" data-source={citation.kind} onClick={() => opener.source(citation)}>
            <span class="cite">{citation.number}</span>
            <Icon name={ICONS[citation.kind]} />
            <span class="one-line">
              <Untrusted text={citation.title} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

interface FilesProps {
  files: ChatFile[];
  opener: Opener;
  onRemove?(file: ChatFile): void;
}

export function Files({ files, opener, onRemove }: FilesProps): VNode | null {
  if (files.length === 0) return null;
  return (
    <ul class="chips" aria-label="Files">
      {files.map((file) => (
        <li key={file.id} class="chip" data-file>
          <button type="button" onClick={() => opener.file(file)}>
            <Icon name="clip" />
            <span class="one-line">
              <Untrusted text={file.name} />
            </span>
          </button>
          {file.imported && (
            <span class="hint">
              <Untrusted text={file.namespace ? `in ${file.namespace}` : "in memory"} />
            </span>
          )}
          {file.unreadable && <span class="hint">{legible(file.unreadable)}</span>}
          {onRemove && (
            <button type="button" aria-label={`Remove ${legible(file.name)}`} onClick={() => onRemove(file)}>
              <Icon name="cross" />
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
