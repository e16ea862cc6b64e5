import { LEVELS } from "../../shared/capture/levels";
import type { Tone } from "../../shared/ui/controls";
import type { PanelState } from "../panel";

/** Above all: is anything being recorded? */
export function status(
  state: PanelState | undefined,
  paused: string | undefined,
): [text: string, tone: Tone] {
  if (!state) return ["Starting…", "plain"];
  const { link, settings, siteAccess } = state;
  if (link.status === "unpaired") return ["Not paired", "plain"];
  if (!settings) return ["Not recording: waiting for the hub", "caution"];
  const level = LEVELS.find(([name]) => name === settings.level)?.[1];
  if (!level) return ["Not recording", "plain"];
  if (paused) return [`Paused ${paused}`, "caution"];
  if (!siteAccess) return ["Needs site access", "caution"];
  if (link.status === "offline") return ["Recording, but not connected to the hub", "caution"];
  return [`Recording at the ${level} level`, "good"];
}
