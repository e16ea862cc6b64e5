import type { VNode } from "preact";
import { Empty, Problem, Section, Site, Untrusted } from "../../../shared/ui/controls";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";
import { legible } from "../../../shared/ui/legible";
import type { PanelState, TabSummary, TaskView } from "../../panel";
import { useRequest } from "../worker-port";

export function Tasks({ state: { tasks, offeredTabs } }: { state: PanelState }): VNode {
  return (
    <Section title="Tasks">
      {tasks.map((task) => (
        <Task key={task.id} task={task} />
      ))}
      {offeredTabs.length > 0 && (
        <div class="card">
          <div>
            <h3 class="strong">Handed over</h3>
            <p class="hint">Each goes to the first task that uses it.</p>
          </div>
          <Tabs tabs={offeredTabs} />
        </div>
      )}
      {tasks.length + offeredTabs.length === 0 && (
        <Empty title="No open tasks">
          Ask your agent to do something on the web. To set one up, run <code>pillion connect</code>.
        </Empty>
      )}
    </Section>
  );
}

function Task({ task }: { task: TaskView }): VNode {
  return (
    <div class="card" data-task={task.id}>
      <div>
        <h3 class="strong two-lines">
          <Untrusted text={legible(task.title) || "Untitled task"} />
        </h3>
        <p class="hint one-line">
          Key: <Untrusted text={task.keyName} />
        </p>
      </div>
      {task.tabs.length > 0 ? (
        <Tabs tabs={task.tabs} />
      ) : (
        <p class="hint">Its tabs appear here as it opens them.</p>
      )}
    </div>
  );
}

function Tabs({ tabs }: { tabs: TabSummary[] }): VNode {
  return (
    <ul class="stack tabs">
      {tabs.map((tab) => (
        <Tab key={tab.id} tab={tab} />
      ))}
    </ul>
  );
}

function Tab({ tab }: { tab: TabSummary }): VNode {
  const { send, error } = useRequest();
  const title = legible(tab.title) || legible(tab.site) || "New tab";
  return (
    <li class="stack">
      <div class="row">
        <div class="grow">
          <p class="one-line">
            <Untrusted text={title} />
          </p>
          <p class="hint">
            <Site site={tab.site} />
            {tab.handedOver && " · your tab"}
          </p>
        </div>
        <TrustedButton
          class="quiet small"
          data-action="show-tab"
          aria-label={`Show ${title}`}
          onPress={() => send({ type: "show_tab", tabId: tab.id })}
        >
          Show
        </TrustedButton>
        <TrustedButton
          class="quiet small"
          data-action="take-back"
          aria-label={`Take back ${title}`}
          onPress={() => send({ type: "take_back", tabId: tab.id })}
        >
          Take back
        </TrustedButton>
      </div>
      <Problem text={error} />
    </li>
  );
}
