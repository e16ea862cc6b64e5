import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LessonView } from "../../shared/api.generated";
import { Select } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { Field, TextArea } from "../../shared/ui/fields";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { EVERY_SITE, KINDS } from "./words";

interface Props {
  /** The one to correct. */
  lesson?: LessonView;
  /** For a new one, where it is known. */
  site?: string;
  onClose(): void;
}

const addressOf = (site: string) => (site === EVERY_SITE || site.includes("://") ? site : `https://${site}`);

export function LessonForm({ lesson, site, onClose }: Props): VNode {
  const { api } = usePlace();
  // The version that was read, not one that came while the form was open.
  const [version] = useState(lesson?.version);
  const [place, setPlace] = useState(site ?? "");
  const [words, setWords] = useState({
    kind: lesson?.kind ?? "fact",
    title: lesson?.title ?? "",
    gist: lesson?.gist ?? "",
    body: lesson?.body ?? "",
    trigger: lesson?.trigger ?? "",
  });
  const edit = (name: keyof typeof words) => (value: string) =>
    setWords((old) => ({ ...old, [name]: value }));
  const save = () =>
    lesson
      ? api.request("PATCH", route`/v1/lessons/${lesson.id}`, { ...words, version })
      : api.request("POST", "/v1/lessons", { ...words, url: addressOf(place.trim()) });
  return (
    <Confirm
      title={lesson ? "Correct the lesson" : "Write a lesson"}
      action="Save"
      danger={false}
      wide
      onConfirm={save}
      onClose={onClose}
    >
      {!lesson && !site && (
        <Field
          label="Site"
          hint="Such as example.com, or * for all sites."
          name="site"
          value={place}
          maxLength={300}
          onInput={setPlace}
        />
      )}
      <Field
        label="Title"
        hint="Once you save it, no agent can change it."
        name="title"
        value={words.title}
        maxLength={200}
        onInput={edit("title")}
      />
      <Select label="Kind" value={words.kind} options={KINDS} onChange={edit("kind")} />
      <TextArea
        label="In short"
        hint="What an agent is told on arrival."
        required
        rows={3}
        maxLength={2000}
        value={words.gist}
        onInput={edit("gist")}
      />
      <TextArea
        label="Details"
        hint="Optional. An agent reads these when it opens the lesson."
        rows={3}
        maxLength={6000}
        value={words.body}
        onInput={edit("body")}
      />
      {words.kind === "fix" && (
        <TextArea
          label="Trigger"
          hint="The fix is offered on errors that contain this text."
          rows={1}
          maxLength={200}
          value={words.trigger}
          onInput={edit("trigger")}
        />
      )}
    </Confirm>
  );
}
