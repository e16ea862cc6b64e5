// Taking one's data away, and deleting it.

import type { VNode } from "preact";
import type { CollectionListing } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Empty, Problem } from "../../shared/ui/controls";
import { Dialog } from "../../shared/ui/dialog";
import { Icon } from "../../shared/ui/icons";
import { save } from "../../shared/ui/save";
import { route, send } from "../api/client";
import { usePlace } from "../api/context";
import { leads, useSession } from "../api/session";
import { Opener, Row } from "../parts/list";
import { DestroyDialog, NameDialog } from "../parts/name-dialog";
import { Part } from "../shell/page";
import { navigate } from "../shell/router";

export const EVERYTHING = "browsers, memory, lessons, files, chats, settings and activity";

export function OwnData(): VNode {
  const { api } = usePlace();
  const { collections, alone, member } = useSession();
  const own = collections.filter(({ mine }) => mine || alone);
  return (
    <>
      <Part title="Your data">
        {own.length === 0 && <StartAgain />}
        {own.map((collection) => (
          <DataOf key={collection.id} collection={collection} named={own.length > 1} />
        ))}
      </Part>
      {!alone && (
        <Part title="Your name">
          <ul class="card">
            <Row icon="person" title={member.name} facts={["As other members see it"]}>
              <Opener label="Rename" look="quiet">
                {(close) => (
                  <NameDialog
                    title="Your name"
                    action="Rename"
                    name={member.name}
                    onName={(name) => api.request("PATCH", route`/v1/members/${member.id}`, { name })}
                    onClose={close}
                  />
                )}
              </Opener>
            </Row>
          </ul>
        </Part>
      )}
    </>
  );
}

function DataOf({ collection: { name }, named }: { collection: CollectionListing; named: boolean }): VNode {
  const { api } = usePlace();
  const which = named ? ` in ${name}` : "";
  return (
    <ul class="card">
      <Row
        icon="download"
        title={`Export everything${which}`}
        facts={["Journeys, memory, lessons, tasks and settings"]}
      >
        <Export name={name} />
      </Row>
      <Row icon="trash" tone="danger" title={`Delete everything${which}`} facts={[`Your ${EVERYTHING}`]}>
        <Opener label="Delete" of={`everything${which}`} look="danger">
          {(close) => (
            <DestroyDialog
              title={`Delete everything${which}?`}
              action="Delete everything"
              word="delete"
              onConfirm={() =>
                api.request("DELETE", route`/v1/collections/${name}`).then(() => navigate("/"))
              }
              onClose={close}
            >
              Your {EVERYTHING} are erased from the hub.
            </DestroyDialog>
          )}
        </Opener>
      </Row>
    </ul>
  );
}

const FORMATS = [
  ["jsonl", "JSON Lines", "Text, with a record on each line."],
  ["parquet", "Parquet", "Tables, for DuckDB, pandas and the like."],
] as const;

export function Export({ name, look }: { name: string; look?: string }): VNode {
  const { run, error } = useAttempt();
  async function download(format: string): Promise<void> {
    const response = await send("GET", route`/v1/export?format=${format}`, { collection: name });
    save(await response.blob(), `pillion-${name}.${format}`);
  }
  return (
    <Opener label="Export" of={useSession().alone ? undefined : name} look={look}>
      {(close) => (
        <Dialog title="Export" onClose={close}>
          <div class="stack">
            <p>The file holds titles, addresses and excerpts, so keep it as safe as the hub.</p>
            {FORMATS.map(([format, label, hint]) => (
              <div key={format} class="row">
                <p class="grow hint">{hint}</p>
                <button type="button" class="button" onClick={() => run(() => download(format))}>
                  <Icon name="download" />
                  {label}
                </button>
              </div>
            ))}
            <Problem text={error} />
            <div class="dialog-buttons">
              <button type="button" class="button primary" onClick={close}>
                Done
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </Opener>
  );
}

function StartAgain(): VNode {
  const { api } = usePlace();
  const session = useSession();
  const { run, error } = useAttempt();
  if (!leads(session)) return <Empty title="You have no collection">Ask an admin to make you one.</Empty>;
  const name = session.collections.some((one) => one.name === "me") ? session.member.id : "me";
  return (
    <>
      <Empty title="The hub holds nothing of yours">Start again to pair a browser and connect agents.</Empty>
      <div class="buttons">
        <button
          type="button"
          class="button primary"
          onClick={() =>
            run(() => api.request("POST", "/v1/collections", { name, memberId: session.member.id }))
          }
        >
          Start again
        </button>
      </div>
      <Problem text={error} />
    </>
  );
}
