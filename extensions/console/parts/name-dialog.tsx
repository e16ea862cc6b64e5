// Dialogs that ask for a name: to give one, or to show that a deletion is meant.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../shared/ui/dialog";
import { Field } from "../../shared/ui/fields";
import { legible } from "../../shared/ui/legible";

interface Asking {
  title: string;
  action: string;
  children?: ComponentChildren;
  onClose(): void;
}

interface NameProps extends Asking {
  name?: string;
  hint?: string;
  stays?: boolean;
  onName(name: string): Promise<unknown>;
}

export function NameDialog({ name: before = "", hint = "", children, onName, ...dialog }: NameProps): VNode {
  const [name, setName] = useState(before);
  return (
    <Confirm {...dialog} danger={false} onConfirm={() => onName(name.trim())}>
      <Field label="Name" hint={hint} name="name" value={name} maxLength={100} onInput={setName} />
      {children}
    </Confirm>
  );
}

interface DestroyProps extends Asking {
  /** What the person must type. */
  word: string;
  onConfirm(): Promise<unknown>;
}

export function DestroyDialog({ word, title, children, ...dialog }: DestroyProps): VNode {
  const [typed, setTyped] = useState("");
  const wanted = legible(word);
  return (
    <Confirm {...dialog} title={<bdi>{legible(title)}</bdi>} disabled={legible(typed) !== wanted}>
      <p>{children}</p>
      <Field
        label={`Type “${wanted}” to confirm`}
        hint="This cannot be undone."
        name="confirmation"
        value={typed}
        maxLength={200}
        onInput={setTyped}
      />
    </Confirm>
  );
}
