import type { VNode } from "preact";
import type { LessonPage, LessonView } from "../../shared/api.generated";
import { useAttempt } from "../../shared/ui/attempt";
import { Badge, Empty, Problem, Untrusted } from "../../shared/ui/controls";
import { legible } from "../../shared/ui/legible";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { usePaged } from "../api/paged";
import { Facts, Opener } from "../parts/list";
import { Ago } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { Delete, Lines, More } from "./controls";
import { LessonForm } from "./lesson-form";
import { counted, KINDS, ORIGINS, TOPICS } from "./words";

export function Lessons({ site }: { site: string }): VNode {
  const paged = usePaged<LessonPage>(route`/v1/lessons?site=${site}`, TOPICS);
  return (
    <Part
      title="Lessons"
      hint="The best are told to each task as it arrives. They are hints, and allow nothing."
    >
      <Loaded resource={paged}>
        {(pages) =>
          pages[0].lessons.length === 0 ? (
            <Empty title="No lessons">They come from agents' tasks. You can also write one.</Empty>
          ) : (
            <ul class="card">
              {pages
                .flatMap(({ lessons }) => lessons)
                .map((lesson) => (
                  <Lesson key={lesson.id} lesson={lesson} />
                ))}
            </ul>
          )
        }
      </Loaded>
      <More more={paged.more} />
    </Part>
  );
}

function Lesson({ lesson }: { lesson: LessonView }): VNode {
  const { api, may } = usePlace();
  const { run, error } = useAttempt();
  const { id, title, status, version } = lesson;
  const path = route`/v1/lessons/${id}`;
  const accept = status === "held" ? "Accept" : "Restore";
  return (
    <li class="stack" data-lesson={id}>
      <div class="site-head">
        <div class="row-title grow">
          <h3 class="strong">
            <Lines text={title} />
          </h3>
          <Badge tone="plain">{KINDS.find(([kind]) => kind === lesson.kind)?.[1]}</Badge>
          {status === "held" && <Badge tone="caution">Not served until you accept it</Badge>}
          {status === "retired" && <Badge tone="danger">Retired: failed twice</Badge>}
        </div>
        <div class="buttons">
          {may.loosen && status !== "served" && (
            <button
              type="button"
              class="button primary small"
              aria-label={`${accept} ${legible(title)}`}
              onClick={() => run(() => api.request("PATCH", path, { version, accepted: true }))}
            >
              {accept}
            </button>
          )}
          {may.loosen && (
            <Opener label="Correct" of={title} look="quiet small">
              {(close) => <LessonForm lesson={lesson} onClose={close} />}
            </Opener>
          )}
          <Delete what="this lesson" of={title} path={path}>
            “<Untrusted text={title} />” goes, with its earlier versions.
          </Delete>
        </div>
      </div>
      <Lines text={lesson.gist} />
      {lesson.body && (
        <div class="site-well">
          <Lines text={lesson.body} />
        </div>
      )}
      <Standing lesson={lesson} />
      <Versions lesson={lesson} />
      <Problem text={error} />
    </li>
  );
}

function Standing({ lesson }: { lesson: LessonView }): VNode {
  const { origin, author, accepted, trust, worked, failed, trigger, tags, note } = lesson;
  return (
    <Facts
      facts={[
        <Untrusted text={ORIGINS[origin] + (author ? `, from ${author}` : "")} />,
        accepted && "Accepted by you",
        `Trust ${Math.round(trust * 100)}%`,
        worked + failed > 0 && `Worked ${counted(worked, "time")}, failed ${failed}`,
        trigger && <Untrusted text={`Offered on errors with “${trigger}”`} />,
        tags.length > 0 && <Untrusted text={`Tags: ${tags.join(", ")}`} />,
        note && <Untrusted text={`Last report: “${note}”`} />,
        <Ago time={lesson.updatedAt} />,
      ]}
    />
  );
}

function Versions({ lesson: { versions } }: { lesson: LessonView }): VNode | null {
  if (versions.length === 0) return null;
  return (
    <details class="site-details">
      <summary>{counted(versions.length, "earlier version")}</summary>
      <ol class="stack">
        {versions.map(({ version, gist, body, origin, updatedAt }) => (
          <li key={version} class="site-well">
            <Lines text={[gist, body].filter(Boolean).join("\n")} />
            <Facts facts={[`Version ${version}`, ORIGINS[origin], <Ago time={updatedAt} />]} />
          </li>
        ))}
      </ol>
    </details>
  );
}
