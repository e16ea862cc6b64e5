// The frame of a page, and of the parts within it.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import { Problem, Untrusted } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import { legible } from "../../shared/ui/legible";
import type { Resource } from "../api/resource";
import { Link } from "./router";
import "./page.css";

interface PageProps {
  /** May be hostile text. */
  title: string;
  lede?: ComponentChildren;
  /** The page's main buttons. */
  actions?: ComponentChildren;
  back?: [to: string, label: string];
  children: ComponentChildren;
}

export function Page({ title, lede, actions, back, children }: PageProps): VNode {
  useEffect(() => {
    document.title = `${legible(title)} · Pillion`;
  }, [title]);
  return (
    <div class="stack page">
      <div class="page-head">
        {back && (
          <Link class="back" to={back[0]}>
            <Icon name="back" />
            {back[1]}
          </Link>
        )}
        <div class="grow">
          <h1 class="two-lines">
            <Untrusted text={title} />
          </h1>
          {lede && <div class="lede">{lede}</div>}
        </div>
        {actions && <div class="buttons">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface PartProps {
  title: string;
  hint?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A section of a page, under an h2. */
export function Part({ title, hint, actions, children }: PartProps): VNode {
  const id = useId();
  return (
    <section class="stack part" aria-labelledby={id}>
      <div class="part-head">
        <div class="grow">
          <h2 id={id}>{title}</h2>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {actions && <div class="buttons">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Tabs(props: { label: string; tabs: [to: string, label: string][]; at: string }): VNode {
  return (
    <nav class="page-tabs" aria-label={props.label}>
      {props.tabs.map(([to, label]) => (
        <Link key={to} to={to} current={to === props.at}>
          {label}
        </Link>
      ))}
    </nav>
  );
}

interface LoadedProps<Answer> {
  resource: Resource<Answer>;
  children(data: Answer): ComponentChildren;
}

/** A placeholder until the resource has come, or why it has not. */
export function Loaded<Answer>({ resource: { data, error }, children }: LoadedProps<Answer>): VNode | null {
  if (data !== undefined) return <>{children(data)}</>;
  if (error) return <Problem text={error} />;
  return (
    <div class="placeholder" role="status" aria-busy="true">
      <span class="unseen">Loading</span>
    </div>
  );
}
