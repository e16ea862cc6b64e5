import { about, mask, viewport } from "./about";
import { middleOf } from "./aim";
import { readPending } from "./causes";
import { controlOutcome } from "./control";
import { coverControls } from "./covers";
import { hasDiversions, takeDiversions, takeDownload } from "./diversions";
import { dropFiles, fileRoom, setFiles } from "./files";
import { commit, offerLines, readBack, selectAgain, setPicker } from "./filling";
import { dropForeignFrames } from "./foreign-frames";
import { boxesOf, frameName, framesOnScreen, hearFrames, throughFrame } from "./frames";
import { arm, delivery, disarm, listenFirst, muteRefocus } from "./guard";
import { gatherListeners, hearHooks } from "./hook-events";
import { focused, inspect, ready } from "./inspect";
import { findOption, isListOpen, noteList, scrollList, showsChoice, surplusOption } from "./lists";
import { choose, holdsChoice, matchOptions } from "./options";
import { frameToScroll, nextFrames, scroll, scrollPageTo, scrollPosition } from "./scroll";
import { sliderPlace } from "./sliders";
import { hasUnsentInput, hideTyping, noticeTyping } from "./typed";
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
  dropForeignFrames() {
    dropForeignFrames();
    muteRefocus();
  },

  focused,
  middleOf,
  coverControls,
  inspectAction: inspect,
  ready,
  /** Watches a frame that gets no input itself. */
  watch: () => arm(null, { accepts: () => true }),
  async quiet(patience: number) {
    const stirred = await quiet(patience);
    return { stirred, diversions: takeDiversions(), ...delivery() };
  },
  report: (byKey: boolean) => ({
    ...report(),
    control: controlOutcome(byKey),
    busy: readPending() || hasDiversions(),
  }),
  freshen,
  disarm,

  readBack,
  selectAgain,
  offerLines,
  commit,
  setPicker,
  sliderPlace,
  matchOptions,
  choose,
  holdsChoice,
  noteList,
  findOption,
  showsChoice,
  isListOpen,
  scrollList,
  surplusOption,
  frameToScroll,
  scroll,
  scrollPosition,
  scrollPageTo,
  nextFrames,
  fileRoom,
  setFiles,
  dropFiles,
  takeDownload,
};
