// Taking one's data away, and deleting it.

import type { VNode } from "preact";
import type { CollectionListing } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Empty, Problem } from "../../shared/ui/controls";
import { legible } from "../../shared/ui/legible";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { leads, useSession } from "../api/session";
import { Opener, Row } from "../parts/list";
import { DestroyDialog, NameDialog } from "../parts/name-dialog";
import { Part } from "../shell/page";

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
        <Exports name={name} look="" />
      </Row>
      <Row icon="trash" tone="danger" title={`Delete everything${which}`} facts={[`Your ${EVERYTHING}`]}>
        <Opener label="Delete" of={`everything${which}`} look="danger">
          {(close) => (
            <DestroyDialog
              title={`Delete everything${which}?`}
              action="Delete everything"
              word="delete"
              onConfirm={() => api.request("DELETE", route`/v1/collections/${name}`)}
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

const FORMATS = { jsonl: "JSON Lines", parquet: "Parquet" };

export function Exports({ name, look }: { name: string; look: string }): VNode {
  return (
    <>
      {Object.entries(FORMATS).map(([format, label]) => (
        <a
          key={format}
          class={`button ${look}`}
          href={route`/v1/export?format=${format}&collection=${name}`}
          download
        >
          {label}
          <span class="unseen"> export of {legible(name)}</span>
        </a>
      ))}
    </>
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
