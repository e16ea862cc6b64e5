// Trades a pairing code for an extension's token.

import { hubOrigin } from "./addresses";
import type { Kind } from "./messages";
import { claimAsProfile } from "./profile";

/** Its message is a sentence for the person. */
export class PairingError extends Error {}

export interface Claim {
  hubUrl: string;
  code: string;
  name: string;
  kind: Kind;
  wire: number;
}

export interface Claimed {
  hubUrl: string;
  token: string;
  browserId: string;
  collection: string;
  /** In `pillion up`'s own browser: the run in which the person paired it with this other hub. */
  awayDuring?: string;
}

export async function claim({ code, name, kind, wire, ...rest }: Claim): Promise<Claimed> {
  const hubUrl = hubOrigin(rest.hubUrl);
  if (!hubUrl) throw new PairingError("That is not a hub's address. It looks like http://127.0.0.1:7455.");
  return claimAsProfile(kind, async (profileId) => {
    const response = await fetch(`${hubUrl}/v1/pairing/claim`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ code, name, extension: kind, profileId, wire }),
      signal: AbortSignal.timeout(8000),
    }).catch(() => {
      throw new PairingError(`No hub answers at ${hubUrl}. Start it with \`pillion serve\`.`);
    });
    const body: Partial<Claimed> & { error?: { message?: string } } = await response.json().catch(() => ({}));
    if (!body.token) throw new PairingError(body.error?.message ?? `${hubUrl} is not a Pillion hub.`);
    return { ...(body as Claimed), hubUrl };
  });
}

/** Chrome delays WebSockets more after each failure, so a plain request finds out first. */
export function isUp(hubUrl: string): Promise<boolean> {
  return fetch(`${hubUrl}/v1/health`, { cache: "no-store", signal: AbortSignal.timeout(3000) }).then(
    (response) => response.ok,
    () => false,
  );
}
