// How this browser gets its token: by a code that the person types, or by the secret that
// `pillion up` leaves in its own copy of the extension.

import { type Pairing, type PairingClaim, WIRE_VERSION } from "../../shared/wire";
import { ignore } from "./signal";
import { lasting, remember } from "./store";

/** Its message is a sentence for the person. */
export class PairingError extends Error {}

function hubOrigin(typed: string): string {
  const address = URL.parse(/^[a-z]+:\/\//i.test(typed.trim()) ? typed.trim() : `http://${typed.trim()}`);
  if (address && /^https?:$/.test(address.protocol)) return address.origin;
  throw new PairingError("That is not a hub's address. It looks like http://127.0.0.1:7455.");
}

export async function pair(typedUrl: string, code: string, name: string): Promise<void> {
  const hubUrl = hubOrigin(typedUrl);
  const claim: PairingClaim = {
    code,
    name,
    extension: "agent",
    profileId: lasting.profileId,
    wire: WIRE_VERSION,
  };
  const response = await fetch(`${hubUrl}/v1/pairing/claim`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(claim),
    signal: AbortSignal.timeout(8000),
  }).catch(ignore);
  if (!response) throw new PairingError(`No hub answers at ${hubUrl}. Start it with \`pillion serve\`.`);
  const body: Partial<Pairing> & { error?: { message?: string } } = await response.json().catch(() => ({}));
  if (!body.token) throw new PairingError(body.error?.message ?? `${hubUrl} is not a Pillion hub.`);
  await remember({ pairing: { ...(body as Pairing), hubUrl }, problem: undefined });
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
    await pair(launcher.hubUrl, launcher.code, "Pillion's own browser").catch(ignore);
  }
  return true;
}

/** Chrome delays WebSockets more after each failure, so a plain request finds out first. */
export async function isUp(hubUrl: string): Promise<boolean> {
  const response = await fetch(`${hubUrl}/v1/health`, {
    cache: "no-store",
    signal: AbortSignal.timeout(3000),
  }).catch(ignore);
  return response?.ok ?? false;
}
