import type { Tone } from "../../shared/ui/controls";
import type { PanelState } from "../panel";

/** The one thing that the person most needs to know. */
export function status(state: PanelState | undefined): [text: string, tone: Tone] {
  if (!state) return ["Starting…", "plain"];
  const { link, settings, prompts, tasks } = state;
  if (state.stopped) return ["Agents are stopped", "danger"];
  if (link.status === "unpaired") return ["Not paired", "plain"];
  if (link.status === "offline") return ["Hub offline", "caution"];
  if (prompts.length > 0) return [`${prompts.length} waiting for you`, "caution"];
  if (!state.siteAccess) return ["Needs site access", "caution"];
  if (!settings?.enabled && state.assistant.signedIn) return ["Other agents are off", "plain"];
  if (!settings?.enabled) return ["Agents are off", "plain"];
  if (tasks.length > 0) return [tasks.length === 1 ? "1 task open" : `${tasks.length} tasks open`, "good"];
  if (settings.browserId && settings.browserId !== link.browserId) return ["Another browser", "plain"];
  return ["Ready for agents", "good"];
}
