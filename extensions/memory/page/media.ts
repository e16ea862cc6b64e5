// What the person does with a video or a sound, and for how long it plays.

import type { Media } from "../../shared/memory-wire.generated";
import type { Listening } from "./listening";

const EVENTS = [
  "play",
  "playing",
  "waiting",
  "pause",
  "ended",
  "seeked",
  "ratechange",
  "volumechange",
] as const;

/** A silent loop behind a headline, or an advertisement that plays out of sight. */
function isDecoration(player: HTMLMediaElement): boolean {
  if (!player.muted || player.controls || !(player.loop || player.autoplay)) return false;
  const { top, bottom } = player.getBoundingClientRect();
  return player.loop || bottom <= 0 || top >= innerHeight;
}

export function watchMedia(page: Listening, onPlaying: (isPlaying: boolean) => void): void {
  const wasMuted = new WeakMap<HTMLMediaElement, boolean>();
  let playing: { player: HTMLMediaElement; since: number } | undefined;
  let watchedMs = 0;

  const follow = (player: HTMLMediaElement, isPlaying: boolean) => {
    if (playing && playing.player !== player && !isPlaying) return;
    if (playing) watchedMs += performance.now() - playing.since;
    playing = isPlaying ? { player, since: performance.now() } : undefined;
  };
  const note = (player: HTMLMediaElement, action: Media["action"]) => {
    const positionMs = Math.round(player.currentTime * 1000);
    const speed = action === "speed" ? player.playbackRate : undefined;
    page.note({ kind: "media", action, positionMs, speed, watchedMs: Math.round(watchedMs) });
    watchedMs = 0;
  };
  const hear = (player: EventTarget | null, type: string) => {
    if (!(player instanceof HTMLMediaElement) || (isDecoration(player) && playing?.player !== player)) return;
    follow(player, !player.paused && !player.ended && type !== "waiting");
    onPlaying(playing !== undefined);
    const hasFlipped = (wasMuted.get(player) ?? !player.muted) !== player.muted;
    if (type === "volumechange" || !wasMuted.has(player)) wasMuted.set(player, player.muted);
    if (type === "play" || (type === "pause" && !player.ended)) note(player, type);
    else if (type === "ended") note(player, "end");
    else if (type === "seeked" && !(player.loop && player.currentTime < 1)) note(player, "seek");
    else if (type === "ratechange") note(player, "speed");
    else if (type === "volumechange" && hasFlipped) note(player, player.muted ? "mute" : "unmute");
  };

  // A player's events do not leave its shadow root, so a root is listened to once it is pressed.
  const roots = new WeakSet<Node>();
  const listenIn = (root: Document | ShadowRoot) => {
    if (roots.has(root)) return;
    roots.add(root);
    for (const type of EVENTS) page.on(type, ({ target }) => hear(target, type), root);
    for (const player of root.querySelectorAll<HTMLMediaElement>("video, audio"))
      if (!player.paused) hear(player, "play");
  };
  listenIn(document);
  page.on("pointerdown", (event) => {
    for (const node of event.composedPath()) if (node instanceof ShadowRoot) listenIn(node);
  });
  page.beforeEnd(() => {
    const player = playing?.player;
    if (!player) return;
    follow(player, false);
    note(player, "leave");
  });
}
