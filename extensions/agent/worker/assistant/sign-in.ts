// The side panel's sign-in. Only the worker renews it: a refresh token that is used twice ends the access.

import { exchange } from "../../../shared/http";
import { PairingError } from "../../../shared/pairing/claim";
import { ignore } from "../signal";
import { lasting, remember, type SignIn } from "../store";

/** Nothing is ever sent there: the code comes back in the answer to the consent. */
const REDIRECT = "pillion-agent://side-panel";
const EARLY_MS = 60_000;
const SIGNED_OUT = "You have been signed out. Sign in again.";

let renewing: Promise<void> | undefined;

const base64url = (bytes: ArrayBuffer): string =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

async function ask<Answer>(method: string, path: string, token?: string, body?: object): Promise<Answer> {
  const { hubUrl, collection } = lasting.pairing ?? {};
  const credentials: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  const sent = exchange(method, `${hubUrl}${path}`, { body, collection }, credentials);
  return (await sent.catch((error: Error) => Promise.reject(new PairingError(error.message)))).json();
}

async function post(path: string, fields: Record<string, string>): Promise<Response> {
  const body = new URLSearchParams(fields);
  const response = await fetch(`${lasting.pairing?.hubUrl}${path}`, { method: "POST", body }).catch(ignore);
  if (response && response.status < 500) return response;
  throw new PairingError("The hub does not answer. Start it, and try again.");
}

/** Undefined if the hub refuses the grant. */
async function tokens(clientId: string, grant: Record<string, string>): Promise<SignIn | undefined> {
  const response = await post("/token", { client_id: clientId, ...grant });
  if (response.status === 429) throw new PairingError("The hub is busy. Try again in a moment.");
  if (!response.ok) return undefined;
  const { access_token: token, refresh_token: refreshToken, expires_in: seconds } = await response.json();
  return { token, renewal: { clientId, refreshToken, expiresAt: Date.now() + seconds * 1000 } };
}

async function byOAuth(): Promise<SignIn> {
  const client = { client_name: "Side panel", redirect_uris: [REDIRECT], token_endpoint_auth_method: "none" };
  const { client_id: clientId } = await ask<{ client_id: string }>("POST", "/register", undefined, client);
  const verifier = base64url(crypto.getRandomValues(new Uint8Array(32)).buffer);
  const codeChallenge = base64url(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier)));
  const asked = { clientId, redirectUri: REDIRECT, codeChallenge };
  const { code } = await ask<{ code: string }>("POST", "/v1/browser/consent", lasting.pairing?.token, asked);
  const grant = { grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri: REDIRECT };
  const given = await tokens(clientId, grant);
  if (!given) throw new PairingError("The hub did not accept the sign-in. Try again.");
  return given;
}

export async function signIn(key?: string): Promise<void> {
  if (key === undefined) return remember({ signIn: await byOAuth() });
  if (!/^[!-~]+$/.test(key))
    throw new PairingError("That is not a key. Make one on the console's Access page.");
  await ask("GET", "/v1/assistant/settings", key);
  await remember({ signIn: { token: key } });
}

/** Without the hub it stays signed in, since its tokens would live on. A key is only forgotten. */
export async function signOut(): Promise<void> {
  await renewing?.catch(ignore);
  const { renewal } = lasting.signIn ?? {};
  if (renewal) {
    const fields = { client_id: renewal.clientId, client_secret: "", token: renewal.refreshToken };
    if (!(await post("/revoke", fields)).ok) throw new PairingError("The hub did not end the sign-in.");
  }
  await remember({ signIn: undefined });
}

async function renew({ renewal }: SignIn): Promise<void> {
  const grant = { grant_type: "refresh_token", refresh_token: renewal?.refreshToken ?? "" };
  await remember({ signIn: renewal && (await tokens(renewal.clientId, grant)) });
}

export async function accessToken(refused?: string): Promise<string> {
  const held = lasting.signIn;
  if (held && (held.token === refused || Date.now() > (held.renewal?.expiresAt ?? Infinity) - EARLY_MS)) {
    renewing ??= renew(held).finally(() => {
      renewing = undefined;
    });
  }
  await renewing;
  if (!lasting.signIn) throw new PairingError(SIGNED_OUT);
  return lasting.signIn.token;
}
