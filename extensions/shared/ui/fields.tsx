// Fields that take text, each with its label and its hint.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Labelled } from "./controls";
import "./controls.css";

interface TextProps extends Labelled {
  value: string;
  onInput(value: string): void;
}

/** Gives its control the attributes that tie it to the label and the hint. */
function Framed(
  props: Labelled & { children(ties: { id: string; "aria-describedby": string }): VNode },
): VNode {
  const id = useId();
  return (
    <div class="stack field">
      <label class="strong" for={id}>
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": `${id}-hint` })}
      <p class="hint" id={`${id}-hint`}>
        {props.hint}
      </p>
    </div>
  );
}

interface FieldProps extends TextProps {
  name: string;
  maxLength: number;
  optional?: boolean;
  secret?: boolean;
}

export function Field({ label, hint, optional, secret, onInput, ...rest }: FieldProps): VNode {
  return (
    <Framed label={label} hint={hint}>
      {(ties) => (
        <input
          {...rest}
          {...ties}
          class="input"
          type={(secret ? "password" : "text") as "text"}
          required={!optional}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Framed>
  );
}

interface TextAreaProps extends TextProps {
  rows: number;
  maxLength?: number;
  required?: boolean;
  code?: boolean;
}

export function TextArea({ label, hint, code, onInput, ...rest }: TextAreaProps): VNode {
  return (
    <Framed label={label} hint={hint}>
      {(ties) => (
        <textarea
          {...rest}
          {...ties}
          class={code ? "input site-text site-code" : "input site-text"}
          spellcheck={!code}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Framed>
  );
}
