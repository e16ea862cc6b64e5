// Put into a page's frames once the person has gone into one. It follows a player there, and reads nothing.

import type { FromPage, ToPage, Watch } from "../reports";
import { listenUntil } from "./listening";
import { watchMedia } from "./media";

const here = globalThis as { isWatched?: boolean };

function relay(message: Exclude<ToPage, Watch>): void {
  if (!chrome.runtime?.id) return;
  void chrome.runtime.sendMessage<FromPage>({ type: "relay", message }).catch(() => {});
}

if (window !== top && !here.isWatched) {
  here.isWatched = true;
  const on = listenUntil();
  watchMedia(
    {
      on,
      note: (observation) => relay({ type: "note", observation }),
      beforeEnd: (work) => on("pagehide", work),
    },
    (isPlaying) => relay({ type: "playing", isPlaying }),
  );
}
