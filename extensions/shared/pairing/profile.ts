// One lasting id for a browser profile, so that its two extensions are one browser to the hub.

import { isFirefox } from "../platform";
import { EXTENSIONS, type Kind } from "./messages";

export interface Profile {
  id: string;
  /** A hub knows the profile by this id. */
  used: boolean;
}

const PROFILE = "profile";
const SIBLING_MS = 3000;

export const siblingOf = (kind: Kind): string =>
  EXTENSIONS[kind === "agent" ? "memory" : "agent"][isFirefox ? "firefoxId" : "id"];

/** Both sides reach the same answer, also when they pair at the same moment. */
export function agreedId(kind: Kind, own: Profile, sibling: Profile | undefined): string {
  if (!sibling) return own.id;
  const [agent, memory] = kind === "agent" ? [own, sibling] : [sibling, own];
  // The Agent's id stays once it is used, because a lock names the browser.
  return memory.used && !agent.used ? memory.id : agent.id;
}

/** `first` is what it starts as. */
export function ownProfile(first?: Profile): Promise<Profile> {
  return navigator.locks.request(PROFILE, async () => {
    const stored = (await chrome.storage.local.get<{ [PROFILE]?: Profile }>(PROFILE))[PROFILE];
    const profile = stored ?? first ?? { id: crypto.randomUUID(), used: false };
    if (!stored) await chrome.storage.local.set({ [PROFILE]: profile });
    return profile;
  });
}

function siblingProfile(kind: Kind): Promise<Profile | undefined> {
  return Promise.race([
    chrome.runtime.sendMessage(siblingOf(kind), { type: PROFILE }).catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, SIBLING_MS)),
  ]);
}

export async function claimAsProfile<Result>(
  kind: Kind,
  claim: (profileId: string) => Promise<Result>,
): Promise<Result> {
  const id = agreedId(kind, await ownProfile(), await siblingProfile(kind));
  const result = await claim(id);
  await chrome.storage.local.set({ [PROFILE]: { id, used: true } });
  return result;
}
