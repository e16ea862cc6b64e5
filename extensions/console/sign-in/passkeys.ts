// The browser's side of passkeys.

import { request } from "../api/client";

/** Why this page cannot use a passkey, if it cannot. */
export function passkeyObstacle(): string | undefined {
  if (!isSecureContext || /^[\d.]+$|^\[/.test(location.hostname)) {
    return "Passkeys need the hub to have a name and https. Until it does, sign in with a link.";
  }
  if (!window.PublicKeyCredential?.parseRequestOptionsFromJSON) {
    return "This browser cannot use Pillion's passkeys. Update it, or sign in with a link.";
  }
  return undefined;
}

async function ceremony(asked: Promise<Credential | null>, declined: string): Promise<unknown> {
  const credential = await asked.catch((error: DOMException) => {
    if (error.name === "InvalidStateError") throw new Error("This device already has a passkey of yours.");
    throw error.name === "NotAllowedError" ? new Error(declined) : error;
  });
  if (!(credential instanceof PublicKeyCredential)) throw new Error(declined);
  return credential.toJSON();
}

export async function signInWithPasskey(): Promise<void> {
  const options = await request<PublicKeyCredentialRequestOptionsJSON>("POST", "/v1/session/challenge");
  const credential = await ceremony(
    navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) }),
    "No passkey was given. Try again, or use a one-time link.",
  );
  await request("POST", "/v1/session", { credential });
}

export async function addPasskey(name: string): Promise<void> {
  const options = await request<PublicKeyCredentialCreationOptionsJSON>("POST", "/v1/passkeys/challenge");
  const credential = await ceremony(
    navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) }),
    "No passkey was made. Try again, and confirm when your device asks.",
  );
  await request("POST", "/v1/passkeys", { credential, name });
}
