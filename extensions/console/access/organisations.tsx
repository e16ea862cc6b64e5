// The member's own organisation, and those that they founded on this hub.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { NewOrganisation, Organisation, OrganisationsAnswer } from "../../shared/api.generated";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { leads, useSession } from "../api/session";
import { Copyable } from "../parts/copy";
import { Opener, Row } from "../parts/list";
import { DestroyDialog, NameDialog } from "../parts/name-dialog";
import { ShownOnce } from "../parts/shown-once";
import { Loaded, Part } from "../shell/page";

export function Organisations(): VNode {
  const resource = useResource<OrganisationsAnswer>("/v1/organisations", ["organisations"]);
  const actions = useSession().mayFound && (
    <Opener label="New organisation" icon="plus">
      {(close) => <Found onClose={close} />}
    </Opener>
  );
  return (
    <Part
      title="Organisation"
      hint="No key, member or browser reaches from one organisation into another."
      actions={actions}
    >
      <Loaded resource={resource}>
        {({ organisations }) => (
          <ul class="card">
            {organisations.map((organisation) => (
              <OrganisationRow key={organisation.id} organisation={organisation} />
            ))}
          </ul>
        )}
      </Loaded>
    </Part>
  );
}

function OrganisationRow({ organisation: { id, name } }: { organisation: Organisation }): VNode {
  const { api } = usePlace();
  const session = useSession();
  const own = id === session.organisation.id;
  const path = route`/v1/organisations/${id}`;
  return (
    <Row icon="globe" tone={own ? "good" : "plain"} title={name} facts={[own ? "Yours" : "Founded by you"]}>
      {own && leads(session) && (
        <Opener label="Rename" of={name} look="quiet">
          {(close) => (
            <NameDialog
              title="Rename the organisation"
              action="Rename"
              name={name}
              onName={(renamed) => api.request("PATCH", path, { name: renamed })}
              onClose={close}
            />
          )}
        </Opener>
      )}
      {session.member.role === "owner" && (
        <Opener label="Delete" of={name} look="quiet danger">
          {(close) => (
            <DestroyDialog
              title={`Delete ${name}?`}
              action="Delete the organisation"
              word={name}
              onConfirm={() => api.request("DELETE", path)}
              onClose={close}
            >
              Every project, collection, member and key in it is erased from the hub.
            </DestroyDialog>
          )}
        </Opener>
      )}
    </Row>
  );
}

function Found({ onClose }: { onClose(): void }): VNode {
  const { api } = usePlace();
  const [made, setMade] = useState<NewOrganisation>();
  if (made) {
    return (
      <ShownOnce title={`${made.name} is ready`} onClose={onClose}>
        <p>This link signs its first owner in, once.</p>
        <Copyable text={made.link} label="the link" />
        <p>This is its admin key, until that link is used. Both are shown only now.</p>
        <Copyable text={made.adminKey} label="the key" />
      </ShownOnce>
    );
  }
  return (
    <NameDialog
      title="New organisation"
      action="Create"
      hint="It shares this hub, and nothing in it."
      stays
      onName={(name) => api.request<NewOrganisation>("POST", "/v1/organisations", { name }).then(setMade)}
      onClose={onClose}
    />
  );
}
