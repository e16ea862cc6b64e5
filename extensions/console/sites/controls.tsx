// The controls that lessons, procedures and endpoints have in common.

import type { ComponentChildren, VNode } from "preact";
import { Confirm } from "../../shared/ui/dialog";
import { legible } from "../../shared/ui/legible";
import { usePlace } from "../api/context";
import { Opener } from "../parts/list";

interface DeleteProps {
  what: string;
  path: string;
  label?: string;
  of?: string;
  look?: string;
  children: ComponentChildren;
  after?(): void;
}

export function Delete(props: DeleteProps): VNode | null {
  const { what, path, label = "Delete", of, look = "quiet danger small", children, after } = props;
  const { api, may } = usePlace();
  if (!may.manage) return null;
  return (
    <Opener label={label} of={of} look={look}>
      {(close) => (
        <Confirm
          title={`Delete ${what}?`}
          action="Delete"
          onConfirm={() => api.request("DELETE", path).then(after)}
          onClose={close}
        >
          <p>{children}</p>
        </Confirm>
      )}
    </Opener>
  );
}

/** Hostile text that keeps its lines. */
export function Lines({ text }: { text: string }): VNode {
  return (
    <div class="site-lines">
      {text.split(/\n+/).map((line, index) => (
        <p key={index} dir="auto">
          {legible(line)}
        </p>
      ))}
    </div>
  );
}

export function More({ more }: { more?(): void }): VNode | null {
  if (!more) return null;
  return (
    <div class="buttons">
      <button type="button" class="button" onClick={more}>
        Show more
      </button>
    </div>
  );
}
