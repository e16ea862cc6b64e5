// Changes to the settings that are made here. They hold at once, so a pause needs no hub.

import type { CapturePatch, CaptureSettings } from "../panel";
import { askHub, browserPath, HubError } from "./hub";
import { isSettings, patched } from "./rules";
import { lasting, remember, settingsInForce } from "./store";

const MOST_WAITING = 200;
const PATIENCE_MS = 4000;

const isRefusal = (error: unknown): error is HubError =>
  error instanceof HubError && error.status !== undefined && error.status < 500 && error.status !== 429;

/** Resolves with the hub's refusals. A patch that did not reach the hub stays, to be sent again. */
export function sendPatches(): Promise<Map<CapturePatch, HubError>> {
  return navigator.locks.request("patches", async () => {
    const refusals = new Map<CapturePatch, HubError>();
    for (const patch of lasting.patches) {
      let settings: CaptureSettings | undefined;
      try {
        settings = await askHub<CaptureSettings>("PATCH", `${browserPath()}/capture`, patch, PATIENCE_MS);
      } catch (error) {
        if (!isRefusal(error)) break;
        refusals.set(patch, error);
      }
      const patches = lasting.patches.filter((other) => other !== patch);
      await remember({ patches, settings: settings ?? lasting.settings });
    }
    return refusals;
  });
}

export async function changeSettings(patch: CapturePatch): Promise<CaptureSettings | undefined> {
  const now = settingsInForce();
  if (!now || !isSettings(patched(now, patch)) || lasting.patches.length >= MOST_WAITING) {
    // Only the hub can take this one, or say what is wrong with it.
    await remember({ settings: await askHub<CaptureSettings>("PATCH", `${browserPath()}/capture`, patch) });
    return settingsInForce();
  }
  await remember({ patches: [...lasting.patches, patch] });
  const refusal = (await sendPatches()).get(patch);
  if (refusal) throw refusal;
  return settingsInForce();
}
