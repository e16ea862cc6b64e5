// How this browser gets its token: by a code from the person or the console, or by the secret that
// `pillion up` leaves in its own copy of the extension.

import { claim, isUp, PairingError } from "../../shared/pairing/claim";
import { WIRE_VERSION } from "../../shared/wire";
import { ignore } from "./signal";
import { lasting, remember } from "./store";

export const claimToken = (hubUrl: string, code: string, name: string): ReturnType<typeof claim> =>
  claim({ hubUrl, code, name, kind: "agent", wire: WIRE_VERSION });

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

let spentCode: string | undefined;

/** Follows the launcher's file, where there is one. Resolves whether there is. */
export async function followLauncher(): Promise<boolean> {
  const launcher: { hubUrl: string; code: string } | undefined = await fetch("bootstrap.json", {
    cache: "no-store",
  })
    .then((response) => response.json())
    .catch(ignore);
  if (!launcher) return false;
  const { pairing } = lasting;
  if (pairing && pairing.hubUrl !== launcher.hubUrl) {
    await remember({ pairing: { ...pairing, hubUrl: launcher.hubUrl } });
  } else if (!pairing && launcher.code !== spentCode && (await isUp(launcher.hubUrl))) {
    spentCode = launcher.code;
    const claimed = await claimToken(launcher.hubUrl, launcher.code, "Pillion's own browser").catch(ignore);
    if (claimed) await remember({ pairing: claimed, problem: undefined });
  }
  return true;
}
