// Lessons to and from a file.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { LessonsImported, SharedLessons } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Problem } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { Icon } from "../../shared/ui/icons";
import { save } from "../../shared/ui/save";
import { usePlace } from "../api/context";
import { Opener } from "../parts/list";
import { counted } from "./words";

export function ExportLessons(): VNode {
  const { api } = usePlace();
  const { run, error } = useAttempt();
  async function download(): Promise<void> {
    const lessons = await api.request<SharedLessons>("GET", "/v1/lessons/export");
    save(new Blob([JSON.stringify(lessons, null, 1)], { type: "application/json" }), "lessons.json");
  }
  return (
    <>
      <button type="button" class="button" onClick={() => run(download)}>
        <Icon name="download" />
        Export
      </button>
      <Problem text={error} />
    </>
  );
}

export function ImportLessons(): VNode {
  return <Opener label="Import">{(close) => <ImportDialog onClose={close} />}</Opener>;
}

async function lessonsIn(file: File): Promise<unknown[]> {
  const found = await new Response(file).json().catch(() => undefined);
  const lessons = found?.lessons ?? found;
  if (!Array.isArray(lessons)) throw new Error("This is not a file of exported lessons.");
  return lessons;
}

function ImportDialog({ onClose }: { onClose(): void }): VNode {
  const { api } = usePlace();
  const id = useId();
  const [file, setFile] = useState<File>();
  const [done, setDone] = useState<LessonsImported>();
  async function send(): Promise<void> {
    if (file) setDone(await api.request("POST", "/v1/lessons/import", { lessons: await lessonsIn(file) }));
  }
  const [rejected] = done?.rejected ?? [];
  return (
    <Confirm
      title="Import lessons"
      action="Import"
      cancel={done ? "Close" : "Cancel"}
      danger={false}
      stays
      disabled={!file || !!done}
      onConfirm={send}
      onClose={onClose}
    >
      <p>Each lesson waits until you have read and accepted it. None of yours is overwritten.</p>
      <div class="stack field">
        <label class="strong" for={id}>
          An exported file
        </label>
        <input
          id={id}
          type="file"
          accept=".json,application/json"
          onChange={(event) => {
            setFile(event.currentTarget.files?.[0]);
            setDone(undefined);
          }}
        />
      </div>
      <p role="status">
        {done && `${counted(done.imported, "lesson")} imported, ${done.alreadyKnown} already known.`}
      </p>
      <Problem
        text={
          rejected && `${done?.rejected.length} rejected. Lesson ${rejected.index + 1}: ${rejected.reason}`
        }
      />
    </Confirm>
  );
}
