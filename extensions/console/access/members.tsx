import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Link, Member, MembersAnswer } from "../../shared/api.generated";
import { Badge, Options, Untrusted } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { leads, useSession } from "../api/session";
import { Opener, Row } from "../parts/list";
import { Ago } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { LinkToSend, RoleOptions } from "./invite";
import { EVERYTHING } from "./own-data";
import { ROLES, rolesUpTo } from "./roles";

export function Members(): VNode {
  const resource = useResource<MembersAnswer>("/v1/members", ["members", "collections"]);
  return (
    <Part
      title="Members"
      hint="Whatever the role, only its own person lets agents use a browser, or answers its approvals."
    >
      <Loaded resource={resource}>
        {({ members }) => (
          <ul class="card">
            {members.map((member) => (
              <MemberRow key={member.id} member={member} />
            ))}
          </ul>
        )}
      </Loaded>
    </Part>
  );
}

function MemberRow({ member }: { member: Member }): VNode {
  const session = useSession();
  const { name, role, signedInAt, collections, runsHub } = member;
  const self = member.id === session.member.id;
  const mayChange = !runsHub && leads(session) && rolesUpTo(session.member.role).includes(role);
  return (
    <Row
      icon="person"
      tone={self ? "good" : "plain"}
      title={name}
      badges={
        <>
          <Badge tone="plain">{ROLES[role].name}</Badge>
          {!signedInAt && !runsHub && <Badge tone="caution">Invited</Badge>}
        </>
      }
      facts={[
        self && "You",
        runsHub && "Runs the hub",
        !self && signedInAt && (
          <>
            Signed in <Ago time={signedInAt} />
          </>
        ),
        collections.length > 0 && <Untrusted text={`Collection ${collections.join(", ")}`} />,
      ]}
    >
      {mayChange && (
        <Opener label="Change role" of={`of ${name}`} look="quiet">
          {(close) => <RoleDialog member={member} onClose={close} />}
        </Opener>
      )}
      {mayChange && !self && (
        <Opener label="New link" of={`for ${name}`} look="quiet">
          {(close) => <LinkDialog member={member} onClose={close} />}
        </Opener>
      )}
      {(mayChange || (self && !runsHub)) && (
        <Opener label={self ? "Leave" : "Remove"} of={self ? undefined : name} look="quiet danger">
          {(close) => <RemoveDialog member={member} self={self} onClose={close} />}
        </Opener>
      )}
    </Row>
  );
}

interface DialogProps {
  member: Member;
  onClose(): void;
}

function RoleDialog({ member, onClose }: DialogProps): VNode {
  const { api } = usePlace();
  const [role, setRole] = useState(member.role);
  return (
    <Confirm
      title={<Untrusted text={`The role of ${member.name}`} />}
      action="Change the role"
      danger={false}
      onConfirm={() => api.request("PATCH", route`/v1/members/${member.id}`, { role })}
      onClose={onClose}
    >
      <RoleOptions role={role} onChange={setRole} />
    </Confirm>
  );
}

function LinkDialog({ member, onClose }: DialogProps): VNode {
  const { api } = usePlace();
  const [link, setLink] = useState<Link>();
  if (link) return <LinkToSend link={link} to={member.name} onClose={onClose} />;
  return (
    <Confirm
      title={member.signedInAt ? "Make a recovery link?" : "Invite them again?"}
      action="Make the link"
      danger={false}
      stays
      onConfirm={() => api.request<Link>("POST", route`/v1/members/${member.id}/link`).then(setLink)}
      onClose={onClose}
    >
      <p>
        {member.signedInAt && "It is for someone who has lost their passkey. "}Any link that was sent to{" "}
        <Untrusted text={member.name} /> before stops working.
      </p>
    </Confirm>
  );
}

function RemoveDialog({ member, self, onClose }: DialogProps & { self: boolean }): VNode {
  const { api } = usePlace();
  const [choice, setChoice] = useState<"keep" | "forget">("keep");
  return (
    <Confirm
      title={self ? "Leave this hub?" : <Untrusted text={`Remove ${member.name}?`} />}
      action={`${self ? "Leave" : "Remove"}${choice === "forget" ? " and forget" : ""}`}
      onConfirm={() => api.request("DELETE", route`/v1/members/${member.id}?forget=${choice === "forget"}`)}
      onClose={onClose}
    >
      <p>{self ? "Your" : "Their"} passkeys, keys and apps end, and the browsers are disconnected.</p>
      <Options
        label={self ? "Your collection" : "Their collection"}
        name="forget"
        value={choice}
        options={[
          ["keep", "Keep", "Its memory stays, in the care of owners and admins."],
          ["forget", "Forget", `Its ${EVERYTHING} are erased. This cannot be undone.`],
        ]}
        onChange={setChoice}
      />
    </Confirm>
  );
}
