// What each of the hub's messages does.

import type { FromHub, Welcome } from "../../shared/wire";
import { giveBack } from "./assistant/borrowing";
import { takeSession } from "./assistant/lending";
import { abandonCalls, decide, noteCommitted, startCall } from "./calls";
import { browserState, finishTask, reportState, unpair } from "./control";
import { journal, journalId } from "./effects/disk";
import { expireJournal, reconcile, takeUnsettled } from "./effects/review";
import type { Peer } from "./link";
import { taskOf } from "./ownership";
import { takeSettingsReply } from "./settings";
import { changed } from "./signal";
import { run } from "./store";
import { restartRefs } from "./tab/ref-numbers";

function welcome(message: Welcome): void {
  const { tasks, generation } = message;
  journal.generation = generation;
  void reconcile(message);
  const open = new Set(tasks.map(({ id }) => id));
  for (const id of Object.keys(run.tasks)) if (!open.has(id)) void finishTask(id);
  // No answer outlasts a connection, or this worker.
  for (const id of open) giveBack(id);
  if (tasks.length === 0) restartRefs();
  for (const label of tasks) taskOf(label);
  // Stop may have been pressed between the hello and now.
  void reportState();
}

function receive(message: FromHub): void {
  if (message.type === "command") startCall(message);
  else if (message.type === "committed") noteCommitted(message.actionId);
  else if (message.type === "decided") decide(message);
  else if (message.type === "cancel") {
    abandonCalls("The hub cancelled the call.", (call) => call.command.actionId === message.actionId);
  } else if (message.type === "task_started") taskOf(message.task);
  else if (message.type === "task_ended") void finishTask(message.taskId, message.handedOver);
  else if (message.type === "panel_opened") takeSession(message);
  else if (message.type === "answer_ended") giveBack(message.taskId);
  else if (message.type === "settings") takeSettingsReply(message);
  else if (message.type === "unsettled") takeUnsettled(message.unsettled);
  else if (message.type === "pong") void expireJournal();
  else if (message.type === "welcome") welcome(message);
  changed.fire();
}

export const peer: Peer = {
  introduce: async () => ({ journalId: await journalId(), state: await browserState() }),
  receive,
  leave: () => unpair(),
  lost() {
    journal.generation = undefined;
    for (const taskId of Object.keys(run.tasks)) giveBack(taskId);
    abandonCalls("The hub went away.");
  },
};
