// The question that every way of disconnecting asks.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Options } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import type { Kind } from "./messages";

/** What forgetting one extension deletes. */
export const FORGETS: Record<Kind, string> = {
  agent: "Its tasks leave memory. Unless another browser is paired, agents' settings and activity go too.",
  memory: "Its trace is deleted, and its journeys leave memory.",
};

interface Props {
  title: string;
  /** What stops, as a sentence. */
  ends: string;
  /** What forgetting deletes, as a sentence. */
  forgets: string;
  onDisconnect(forget: boolean): Promise<unknown>;
  onClose(): void;
}

export function KeepOrForget({ title, ends, forgets, onDisconnect, onClose }: Props): VNode {
  const [choice, setChoice] = useState<"keep" | "forget">("keep");
  return (
    <Confirm
      title={<bdi>{title}</bdi>}
      action={choice === "keep" ? "Disconnect" : "Disconnect and forget"}
      onConfirm={() => onDisconnect(choice === "forget")}
      onClose={onClose}
    >
      <p>{ends}</p>
      <Options
        label="What the hub holds of it"
        name="disconnect"
        value={choice}
        options={[
          ["keep", "Keep", "Nothing is deleted, and you can pair it again later."],
          ["forget", "Forget", `${forgets} This cannot be undone.`],
        ]}
        onChange={setChoice}
      />
    </Confirm>
  );
}
