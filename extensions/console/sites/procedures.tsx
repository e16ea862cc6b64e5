import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ProceduresAnswer, ProcedureView } from "../../shared/api.generated";
import { Badge, Empty, type Tone, Untrusted } from "../../shared/ui/controls";
import { Confirm } from "../../shared/ui/dialog";
import { TextArea } from "../../shared/ui/fields";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { Facts, Opener } from "../parts/list";
import { LastUse } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { Delete, Lines } from "./controls";
import { counted, TOPICS } from "./words";

const STATUSES: Record<ProcedureView["status"], [string, Tone]> = {
  unverified: ["Not verified yet", "plain"],
  verified: ["Verified", "good"],
  broken: ["Broken", "danger"],
};

export function Procedures({ site }: { site: string }): VNode {
  const resource = useResource<ProceduresAnswer>(route`/v1/procedures?site=${site}`, TOPICS);
  return (
    <Part
      title="Procedures"
      hint="Saved steps that agents run as one tool. Each step still asks you where it must."
    >
      <Loaded resource={resource}>
        {({ procedures }) =>
          procedures.length === 0 ? (
            <Empty title="No procedures">
              After a task has worked, ask its agent to save it as a procedure.
            </Empty>
          ) : (
            <ul class="card">
              {procedures.map((procedure) => (
                <Procedure key={procedure.name} procedure={procedure} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Part>
  );
}

function Procedure({ procedure }: { procedure: ProcedureView }): VNode {
  const { name, params, steps, expects, successes, failures, failedStep, author } = procedure;
  const [status, tone] = STATUSES[procedure.status];
  const all = [...steps, ...expects.map((check) => ({ name: "expect", arguments: check, optional: false }))];
  return (
    <li class="stack">
      <div class="site-head">
        <div class="row-title grow">
          <h3 class="strong site-code">proc_{name}</h3>
          <Badge tone={tone}>{status}</Badge>
        </div>
        <div class="buttons">
          {usePlace().may.loosen && (
            <Opener label="Correct" of={name} look="quiet small">
              {(close) => <ProcedureForm procedure={procedure} onClose={close} />}
            </Opener>
          )}
          <Delete what="this procedure" of={name} path={route`/v1/procedures/${name}`}>
            Agents lose the tool proc_{name}.
          </Delete>
        </div>
      </div>
      <Lines text={procedure.description} />
      <Facts
        facts={[
          author && <Untrusted text={`Saved by ${author}`} />,
          params.length > 0 && `Takes ${params.map((param) => param.name).join(", ")}`,
          successes + failures > 0 && `Worked ${counted(successes, "time")}, failed ${failures}`,
          <LastUse time={procedure.lastRunAt} />,
        ]}
      />
      <details class="site-details">
        <summary>{counted(all.length, "step")}</summary>
        <ol class="site-steps">
          {all.map((step, index) => (
            <li key={index}>
              <span class="strong">{step.name.replace("browser_", "").replaceAll("_", " ")}</span>{" "}
              {step.optional && <Badge tone="plain">If it is there</Badge>}{" "}
              {index === failedStep && <Badge tone="danger">Failed here</Badge>}
              <div class="hint site-code">
                <Untrusted text={JSON.stringify(step.arguments)} />
              </div>
            </li>
          ))}
        </ol>
      </details>
    </li>
  );
}

function ProcedureForm({ procedure, onClose }: { procedure: ProcedureView; onClose(): void }): VNode {
  const { api } = usePlace();
  const { name, params, steps, expects } = procedure;
  const [description, setDescription] = useState(procedure.description);
  const [json, setJson] = useState(JSON.stringify({ params, steps, expects }, null, 2));
  const save = async () =>
    api.request("PATCH", route`/v1/procedures/${name}`, { ...JSON.parse(json), description });
  return (
    <Confirm
      title="Correct the procedure"
      action="Save"
      danger={false}
      wide
      onConfirm={save}
      onClose={onClose}
    >
      <TextArea
        label="Description"
        hint="Agents choose the tool by it."
        required
        rows={2}
        maxLength={500}
        value={description}
        onInput={setDescription}
      />
      <TextArea
        label="Parameters and steps"
        hint="As JSON. With other steps it has to be verified again."
        required
        code
        rows={14}
        value={json}
        onInput={setJson}
      />
    </Confirm>
  );
}
