// The organisation's projects, each with its collections.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CollectionListing, MembersAnswer, Project, ProjectsAnswer } from "../../shared/api.generated";
import { Empty, Select, Untrusted } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { leads, useSession } from "../api/session";
import { Opener, Row } from "../parts/list";
import { DestroyDialog, NameDialog } from "../parts/name-dialog";
import { Loaded, Part } from "../shell/page";
import { EVERYTHING, Export } from "./own-data";

export function Collections(): VNode {
  const { api } = usePlace();
  const resource = useResource<ProjectsAnswer>("/v1/projects", ["projects", "collections"]);
  const projects = resource.data?.projects ?? [];
  const actions = leads(useSession()) && (
    <>
      <Opener label="New project" icon="plus">
        {(close) => (
          <NameDialog
            title="New project"
            action="Create"
            hint="A project groups collections, and can be deleted with them."
            onName={(name) => api.request("POST", "/v1/projects", { name })}
            onClose={close}
          />
        )}
      </Opener>
      <Opener label="New collection" icon="plus">
        {(close) => <NewCollection projects={projects} onClose={close} />}
      </Opener>
    </>
  );
  return (
    <Part
      title="Collections"
      hint="A collection is one person's browsers, settings, journeys and lessons."
      actions={actions}
    >
      <Loaded resource={resource}>
        {() =>
          projects.length === 0 ? (
            <Empty title="No collections">An admin can make one, for a member or for shared use.</Empty>
          ) : (
            projects.map((project) => <ProjectCard key={project.id} project={project} />)
          )
        }
      </Loaded>
    </Part>
  );
}

function ProjectCard({ project }: { project: Project }): VNode {
  const { api } = usePlace();
  const session = useSession();
  const within = session.collections.filter(({ projectId }) => projectId === project.id);
  return (
    <ul class="card">
      <li class="row project">
        <h3 class="grow two-lines">
          <span class="hint">Project</span> <Untrusted text={project.name} />
        </h3>
        {leads(session) && (
          <Opener label="Delete project" of={project.name} look="quiet danger small">
            {(close) => (
              <DestroyDialog
                title={`Delete ${project.name}?`}
                action="Delete the project"
                word={project.name}
                onConfirm={() => api.request("DELETE", route`/v1/projects/${project.id}`)}
                onClose={close}
              >
                {within.length === 0
                  ? "It holds no collection."
                  : `Each collection in it (${within.map(({ name }) => name).join(", ")}) is erased, with its ${EVERYTHING}.`}
              </DestroyDialog>
            )}
          </Opener>
        )}
      </li>
      {within.map((collection) => (
        <CollectionRow key={collection.id} collection={collection} />
      ))}
      {within.length === 0 && <li class="hint">No collection yet. An admin adds one with New collection.</li>}
    </ul>
  );
}

function CollectionRow({ collection }: { collection: CollectionListing }): VNode {
  const { api } = usePlace();
  const { name, mine, memberName, may } = collection;
  const whose = mine ? (
    "Yours"
  ) : memberName ? (
    <Untrusted text={`Belongs to ${memberName}`} />
  ) : (
    "Nobody's own: owners and admins decide"
  );
  return (
    <Row icon="folder" tone={mine ? "good" : "plain"} title={name} facts={[whose]}>
      {may.manage && <Export name={name} look="quiet" />}
      {may.manage && (
        <Opener label="Delete" of={name} look="quiet danger">
          {(close) => (
            <DestroyDialog
              title={`Delete ${name}?`}
              action="Delete the collection"
              word={name}
              onConfirm={() => api.request("DELETE", route`/v1/collections/${name}`)}
              onClose={close}
            >
              Its {EVERYTHING} are erased from the hub.
            </DestroyDialog>
          )}
        </Opener>
      )}
    </Row>
  );
}

function NewCollection({ projects, onClose }: { projects: Project[]; onClose(): void }): VNode {
  const { api } = usePlace();
  const members = useResource<MembersAnswer>("/v1/members", ["members"]).data?.members ?? [];
  const [projectId, setProjectId] = useState(projects[0]?.id);
  const [memberId, setMemberId] = useState("");
  const options = (all: { id: string; name: string }[]): [string, string][] =>
    all.map(({ id, name }) => [id, name]);
  return (
    <NameDialog
      title="New collection"
      action="Create"
      hint="Letters, digits and dashes. Requests name it in a header."
      onName={(name) =>
        api.request("POST", "/v1/collections", { name, projectId, memberId: memberId || undefined })
      }
      onClose={onClose}
    >
      <Select
        label="Belongs to"
        value={memberId}
        options={[["", "Nobody: owners and admins decide"], ...options(members)]}
        onChange={setMemberId}
      />
      {projectId && projects.length > 1 && (
        <Select label="Project" value={projectId} options={options(projects)} onChange={setProjectId} />
      )}
    </NameDialog>
  );
}
