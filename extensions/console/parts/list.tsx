// The rows of which every list in the console is made.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Tone } from "../../shared/ui/controls";
import { Icon, type IconName } from "../../shared/ui/icons";
import { legible } from "../../shared/ui/legible";
import { Link } from "../shell/router";
import "./list.css";

interface RowProps {
  icon: IconName;
  tone?: Tone;
  /** May be hostile text. */
  title: string;
  /** Makes the whole row a link. */
  to?: string;
  badges?: ComponentChildren;
  facts: ComponentChildren[];
  children?: ComponentChildren;
}

export function Row({ icon, tone = "plain", title, to, badges, facts, children }: RowProps): VNode {
  const name = <bdi>{legible(title) || "Unnamed"}</bdi>;
  return (
    <li class={to ? "list-row linked" : "list-row"}>
      <span class={`tile tone-${tone}`}>
        <Icon name={icon} />
      </span>
      <div class="grow">
        <div class="row-title">
          <span class="strong two-lines">{to ? <Link to={to}>{name}</Link> : name}</span>
          {badges}
        </div>
        <Facts facts={facts} />
      </div>
      {children && <div class="buttons">{children}</div>}
      {to && <Icon name="forward" />}
    </li>
  );
}

export function Facts({ facts }: { facts: ComponentChildren[] }): VNode {
  return (
    <p class="hint row-facts">
      {facts.filter(Boolean).map((fact, index) => (
        <span key={index}>{fact} </span>
      ))}
    </p>
  );
}

interface OpenerProps {
  label: string;
  /** What it acts on, for a screen reader, where many rows have the same button. */
  of?: string;
  icon?: IconName;
  look?: string;
  children(close: () => void): VNode;
}

/** A button that opens a dialog. */
export function Opener({ label, of, icon, look = "", children }: OpenerProps): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class={`button ${look}`}
        aria-haspopup="dialog"
        aria-label={of === undefined ? undefined : `${label} ${legible(of)}`}
        onClick={() => setOpen(true)}
      >
        {icon && <Icon name={icon} />}
        {label}
      </button>
      {open && children(() => setOpen(false))}
    </>
  );
}
