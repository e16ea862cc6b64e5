import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Invitation, Link } from "../../shared/api.generated";
import { Notice, Options } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { Field } from "../../shared/ui/fields";
import { usePlace } from "../api/context";
import { leads, useSession } from "../api/session";
import { Copyable } from "../parts/copy";
import { Opener } from "../parts/list";
import { ShownOnce } from "../parts/shown-once";
import { navigate } from "../shell/router";
import { ROLES, type Role, rolesUpTo } from "./roles";

export function Invite(): VNode | null {
  if (!leads(useSession())) return null;
  return (
    <Opener label="Invite someone" icon="person">
      {(close) => <InviteDialog onClose={close} />}
    </Opener>
  );
}

export function RoleOptions({ role, onChange }: { role: Role; onChange(role: Role): void }): VNode {
  const options = rolesUpTo(useSession().member.role).map((one): [Role, string, string] => [
    one,
    ROLES[one].name,
    ROLES[one].meaning,
  ]);
  return <Options label="Role" name="role" value={role} options={options} onChange={onChange} />;
}

function InviteDialog({ onClose }: { onClose(): void }): VNode {
  const { api } = usePlace();
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const [made, setMade] = useState<Invitation>();
  async function invite(): Promise<void> {
    setMade(await api.request<Invitation>("POST", "/v1/members", { name: name.trim(), role }));
    navigate("/access/members");
  }
  if (made) return <LinkToSend link={made} to={made.name} onClose={onClose} />;
  return (
    <Confirm
      title="Invite someone"
      action="Make the invitation"
      danger={false}
      stays
      onConfirm={invite}
      onClose={onClose}
    >
      <p>
        They become a member, with a collection of their own: their browsers, memory and settings. Nobody else
        can drive their browsers, and they cannot drive yours.
      </p>
      <Field label="Their name" hint="" name="name" value={name} maxLength={100} onInput={setName} />
      <RoleOptions role={role} onChange={setRole} />
    </Confirm>
  );
}

export function LinkToSend({ link, to, onClose }: { link: Link; to: string; onClose(): void }): VNode {
  const until = new Date(link.expiresAt).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <ShownOnce title={`A link for ${to}`} onClose={onClose}>
      <Copyable text={link.link} label="the link" />
      <p>Whoever opens it is signed in, so send it privately. It works once, until {until}.</p>
      {link.purpose === "recovery" && (
        <p>
          Using it ends their passkeys, keys and apps, and disconnects their browsers. Their memory stays.
        </p>
      )}
      {new URL(link.link).hostname === "localhost" && (
        <Notice tone="caution" icon="alert" title="This link works only on this computer">
          <p>
            To share the hub, put it behind https, start it with that address in{" "}
            <code>PILLION_PUBLIC_URL</code>, and make a new link.
          </p>
        </Notice>
      )}
    </ShownOnce>
  );
}
