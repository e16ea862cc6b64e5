// The content script's entry. It does nothing until the worker names a page and says what may be watched.

import type { Scope, ToPage, Watch } from "../reports";
import { watchChoices } from "./choices";
import { settleAndDescribe } from "./describing";
import { watchForms } from "./forms";
import { watchHandling } from "./handling";
import { watchMedia } from "./media";
import { Presence } from "./presence";
import { watchPresses } from "./presses";
import { watchSends } from "./sends";
import { turnPage } from "./typing";
import { Watching } from "./watching";

let current: { page: Watching; presence: Presence } | undefined;

function watchActions(page: Watching): void {
  watchPresses(page);
  watchChoices(page);
  watchForms(page);
  watchHandling(page);
  const enterFrame = () =>
    document.activeElement instanceof HTMLIFrameElement && page.report({ enteredFrame: true });
  page.on("blur", ({ target }) => target === window && page.after(0, enterFrame));
}

function begin(told: Watch, scope: Scope): void {
  const page = new Watching(told, scope);
  const presence = new Presence(page);
  current = { page, presence };
  settleAndDescribe(page);
  // Where only time is kept, a video still says that the person is there.
  const silent = { on: page.on, note: () => {}, beforeEnd: () => {} };
  watchMedia(scope.actions ? page : silent, (isPlaying) => presence.notePlaying("page", isPlaying));
  if (scope.actions) watchActions(page);
  if (scope.sends) watchSends(page);
}

function follow(told: Watch): void {
  const page = current?.page;
  const isSame = page?.told.page === told.page;
  if (isSame && !page.isOver && JSON.stringify(page.scope) === JSON.stringify(told.scope)) {
    page.told = { ...told, isKnown: page.told.isKnown };
    return;
  }
  page?.end();
  if (!isSame) turnPage(told.isResults);
  if (told.scope) begin(told, told.scope);
}

function hear(message: ToPage): void {
  if (message.type === "watch") follow(message);
  else if (!current || current.page.isOver) return;
  else if (message.type === "note") current.page.note(message.observation);
  else current.presence.notePlaying("frame", message.isPlaying);
}

// A route change can have the script put in twice. One left by an earlier version of the extension is deaf.
const here = globalThis as { isListening?: () => boolean };
if (!here.isListening?.()) {
  const { runtime } = chrome;
  here.isListening = () => runtime.id !== undefined;
  runtime.onMessage.addListener((message: ToPage, _sender, reply) => {
    reply(true);
    hear(message);
  });
}
