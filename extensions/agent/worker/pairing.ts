// How this browser gets its token: by a code from the person or the console, or by the secret that
// `pillion up` leaves in its own copy of the extension.

import { claim, isUp, PairingError } from "../../shared/pairing/claim";
import { courseOf, launcherFile, noted, spend } from "../../shared/pairing/launcher";
import { WIRE_VERSION } from "../../shared/wire";
import { ignore } from "./signal";
import { lasting, remember } from "./store";

export const claimToken = async (hubUrl: string, code: string, name: string): ReturnType<typeof claim> =>
  noted(await claim({ hubUrl, code, name, kind: "agent", wire: WIRE_VERSION }), await launcherFile());

/** Ends the pairing at the hub, with forgetting. It rejects, and nothing changes, unless the hub confirms. */
export async function haveForgotten(): Promise<void> {
  if (!lasting.pairing) return;
  const { hubUrl, browserId, token } = lasting.pairing;
  const response = await fetch(`${hubUrl}/v1/browsers/${browserId}?forget=true`, {
    method: "DELETE",
    headers: { Authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(20_000),
  }).catch(ignore);
  if (!response) throw new PairingError("The hub must be running to forget. Start it, or choose Keep.");
  if (response.ok) return;
  const body: { error?: { message?: string } } = await response.json().catch(() => ({}));
  throw new PairingError(body.error?.message ?? "The hub did not forget this browser.");
}

/** Follows the launcher's file, where there is one. Resolves whether there is. */
export async function followLauncher(leave: () => Promise<void>): Promise<boolean> {
  const launcher = await launcherFile();
  if (!launcher) return false;
  if (courseOf(lasting.pairing, launcher) === "leave") await leave();
  const { pairing } = lasting;
  const course = courseOf(pairing, launcher);
  if (pairing && course === "move") {
    await remember({ pairing: { ...pairing, hubUrl: launcher.hubUrl } });
  } else if (course === "claim" && (await isUp(launcher.hubUrl))) {
    spend(launcher);
    const claimed = await claimToken(launcher.hubUrl, launcher.code, "Pillion's own browser").catch(ignore);
    if (claimed) await remember({ pairing: claimed, problem: undefined });
  }
  return true;
}
