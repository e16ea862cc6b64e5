// Runs in the page's own world, before its scripts, in agents' tabs only. It tells the page engine
// what a content script cannot see: why code is running, which elements listen for clicks, and a
// window.open that would take the person's focus. A page can lie through it, but only about itself.

import { followDrawing, followErrands, followReplies, followRequests, followTimers } from "./causes";
import { PROBE_EVENT } from "./events";
import { emit } from "./hook";
import { followListeners } from "./listeners";
import { openBehind } from "./windows";

if (!emit(window, PROBE_EVENT)) {
  followTimers();
  followRequests();
  followReplies();
  followErrands();
  followDrawing();
  followListeners();
  openBehind();
}
