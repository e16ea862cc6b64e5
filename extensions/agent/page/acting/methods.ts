import { about, mask, viewport } from "./about";
import { middleOf } from "./aim";
import { takeDiversions, takeDownload } from "./diversions";
import { dropFiles, fileRoom, setFiles } from "./files";
import { boxesOf, dropForeignFrames, frameName, framesOnScreen, hearFrames, throughFrame } from "./frames";
import { arm, delivery, disarm, listenFirst } from "./guard";
import { gatherListeners, hearHooks } from "./hook-events";
import { focused, inspect, type Plan, ready } from "./inspect";
import { choose, findOption, holdsChoice, matchOptions, noteList, showsChoice } from "./options";
import { nextFrames, scroll, scrollPageTo, scrollPosition } from "./scroll";
import { hasUnsentInput, hideTyping, noticeTyping } from "./typed";
import { controlOutcome, noteControl, pickerValue, readBack, setPicker } from "./values";
import { freshen, quiet, report } from "./watch";

/** Starts to listen, ahead of the page's own listeners where the engine came in time. */
export function startActing(): void {
  listenFirst();
  hearHooks();
  hearFrames();
  noticeTyping();
}

export const acting = {
  about,
  mask,
  viewport,
  gatherListeners,
  hasUnsentInput,
  hideTyping,

  frameName,
  throughFrame,
  framesOnScreen,
  boxesOf,
  dropForeignFrames: () => dropForeignFrames(),

  focused,
  middleOf,
  inspectAction: inspect,
  ready(plan: Plan, watching: boolean) {
    const found = ready(plan, watching);
    noteControl(plan.element, plan.manner === "type");
    return found;
  },
  /** Watches a frame that gets no input itself. */
  watch: () => arm(null, { accepts: () => true }),
  async quiet(patience: number) {
    const stirred = await quiet(patience);
    return { stirred, diversions: takeDiversions(), ...delivery() };
  },
  report: (answered: boolean, byKey: boolean) => ({ ...report(answered), control: controlOutcome(byKey) }),
  freshen,
  disarm,

  readBack,
  pickerValue,
  setPicker,
  matchOptions,
  choose,
  holdsChoice,
  noteList,
  findOption,
  showsChoice,
  scroll,
  scrollPosition,
  scrollPageTo,
  nextFrames,
  fileRoom,
  setFiles,
  dropFiles,
  takeDownload,
};
