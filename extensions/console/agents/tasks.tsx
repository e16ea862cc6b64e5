import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TaskListing, TaskPage } from "../../shared/api.generated";
import { Empty, Untrusted } from "../../shared/ui/controls";
import { route } from "../api/client";
import { usePlace } from "../api/context";
import { usePaged } from "../api/paged";
import { Row } from "../parts/list";
import { Ago } from "../parts/time";
import { Loaded, Part } from "../shell/page";
import { Link } from "../shell/router";
import { standing, VERDICTS } from "./task-words";

const AT_FIRST = 6;
const STEP = 25;

export function Tasks(): VNode {
  const paged = usePaged<TaskPage>("/v1/tasks", ["tasks"]);
  const [shown, setShown] = useState(AT_FIRST);
  const tasks = paged.data?.flatMap((page) => page.tasks) ?? [];

  function more(): void {
    setShown(shown + STEP);
    if (shown + STEP > tasks.length) paged.more?.();
  }

  return (
    <Part title="Tasks">
      <Loaded resource={paged}>{() => <TaskList tasks={tasks} most={shown} />}</Loaded>
      {(tasks.length > shown || paged.more) && (
        <button type="button" class="button quiet" onClick={more}>
          Show more tasks
        </button>
      )}
    </Part>
  );
}

/** The open ones first. `brief` is for a narrow column. */
export function TaskList({
  tasks,
  most,
  brief,
}: {
  tasks: TaskListing[];
  most: number;
  brief?: boolean;
}): VNode {
  const { may } = usePlace();
  const sorted = tasks.toSorted((a, b) => Number(b.state === "open") - Number(a.state === "open"));
  if (tasks.length > 0)
    return <ul class="card">{sorted.slice(0, most).map((task) => taskRow(task, brief))}</ul>;
  return (
    <Empty title="No tasks yet">
      {may.loosen ? (
        <>
          <Link to="/access">Connect an agent</Link>, and ask it to do something in the browser.
        </>
      ) : (
        "Look again once an agent has worked in this browser."
      )}
    </Empty>
  );
}

function taskRow(task: TaskListing, brief = false): VNode {
  const [text, tone, icon] = standing(task);
  const verdict = VERDICTS[task.verdict ?? ""];
  return (
    <Row
      key={task.id}
      icon={icon}
      tone={tone}
      title={task.title}
      to={route`/agents/tasks/${task.id}`}
      facts={[
        text,
        verdict && <span class={`verdict tone-${verdict[1]}`}>{verdict[0]}</span>,
        !brief && <Untrusted text={task.keyName} />,
        <Ago time={task.startedAt} />,
      ]}
    />
  );
}
