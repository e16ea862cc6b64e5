// General controls. Each takes its value from its caller, so it never shows a change that was refused.

import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./icons";
import { legible } from "./legible";
import "./controls.css";

export type Tone = "plain" | "good" | "caution" | "danger";

interface Parent {
  children: ComponentChildren;
}

/** Text that a page or an agent wrote. It cannot reorder the words around it. */
export function Untrusted({ text }: { text: string }): VNode {
  return <bdi>{legible(text)}</bdi>;
}

/** A sentence from the hub or the service worker, where backticks mark a command or a setting. */
export function Message({ text }: { text: string }): VNode {
  const parts = legible(text).split(/`([^`]{1,30})`/);
  return <bdi>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</bdi>;
}

export function Site({ site }: { site: string }): VNode {
  return <bdi dir="ltr">{legible(site)}</bdi>;
}

export function Section({ title, children }: Parent & { title: string }): VNode {
  const id = useId();
  return (
    <section class="stack" aria-labelledby={id}>
      <h2 class="section-title" id={id}>
        {title}
      </h2>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Parent & { title: string }): VNode {
  return (
    <div class="empty">
      <p class="strong">{title}</p>
      <p class="hint">{children}</p>
    </div>
  );
}

export function Badge({ tone, children }: Parent & { tone: Tone }): VNode {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}

export function Notice(props: Parent & { tone: Tone; icon: IconName; title: string }): VNode {
  return (
    <div class={`notice tone-${props.tone}`}>
      <Icon name={props.icon} />
      <div class="stack grow">
        <h2 class="strong">{props.title}</h2>
        {props.children}
      </div>
    </div>
  );
}

export function Problem({ text }: { text: string | undefined }): VNode | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      <Message text={text} />
    </p>
  );
}

export interface Labelled {
  label: string;
  hint: ComponentChildren;
}

interface SwitchProps extends Labelled {
  on: boolean;
  disabled?: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, hint, on, disabled, onChange }: SwitchProps): VNode {
  const id = useId();
  return (
    <div class="row">
      <div class="grow">
        <label class="strong" for={id}>
          {label}
        </label>
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      </div>
      <button
        type="button"
        class="switch"
        role="switch"
        id={id}
        aria-checked={on}
        aria-describedby={`${id}-hint`}
        disabled={disabled}
        onClick={() => onChange(!on)}
      />
    </div>
  );
}

interface ChoiceProps<Value> extends Labelled {
  name: string;
  value: Value;
  options: [value: Value, label: string][];
  onChange(value: Value): void;
}

export function Choice<Value extends string>(props: ChoiceProps<Value>): VNode {
  const id = useId();
  return (
    <div class="stack">
      <div>
        <p class="strong" id={id}>
          {props.label}
        </p>
        <p class="hint" id={`${id}-hint`}>
          {props.hint}
        </p>
      </div>
      <div class="segments" role="radiogroup" aria-labelledby={id} aria-describedby={`${id}-hint`}>
        {props.options.map(([value, label]) => (
          <label key={value}>
            {label}
            <input
              type="radio"
              name={props.name}
              value={value}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
          </label>
        ))}
      </div>
    </div>
  );
}

interface OptionsProps<Value> {
  label: string;
  name: string;
  value: Value;
  options: [value: NoInfer<Value>, label: string, hint: string][];
  onChange(value: NoInfer<Value>): void;
}

/** A choice whose options each need a sentence. */
export function Options<Value extends string>(props: OptionsProps<Value>): VNode {
  return (
    <fieldset class="options">
      <legend class="strong">{props.label}</legend>
      {props.options.map(([value, label, hint]) => (
        <label key={value} class="option">
          <input
            type="radio"
            name={props.name}
            value={value}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span class="strong">{label}</span> <span class="hint">{hint}</span>
        </label>
      ))}
    </fieldset>
  );
}

interface SelectProps<Value> {
  label: string;
  /** Where what stands beside it says as much. */
  unseenLabel?: boolean;
  value: Value;
  /** A label may be hostile text. */
  options: [value: NoInfer<Value>, label: string][];
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends string>(props: SelectProps<Value>): VNode {
  const id = useId();
  return (
    <div class="stack field">
      <label class={props.unseenLabel ? "unseen" : "strong"} for={id}>
        {props.label}
      </label>
      <select
        class="input"
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {props.options.map(([value, label]) => (
          <option key={value} value={value}>
            {legible(label)}
          </option>
        ))}
      </select>
    </div>
  );
}
