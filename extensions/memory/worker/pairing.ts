// How this extension gets its token, by a code or by the secret that `pillion up` leaves in its own copy,
// and how it gives it up.

import { ignore } from "../../agent/worker/signal";
import { sameHub } from "../../shared/pairing/addresses";
import { claim, isUp } from "../../shared/pairing/claim";
import { WIRE_VERSION } from "../../shared/wire";
import { askAgent } from "./agent-tabs";
import { emptyLog } from "./log";
import { emptyQueue } from "./queue";
import { lasting, remember } from "./store";

export interface Launcher {
  hubUrl: string;
  code: string;
  /** Nobody has chosen a level, and there is a window to ask in. */
  firstRun: boolean;
}

let spentCode: string | undefined;

export const launcherFile = (): Promise<Launcher | undefined> =>
  fetch("bootstrap.json", { cache: "no-store" })
    .then((response) => response.json())
    .catch(ignore);

export async function endPairing(problem?: string): Promise<void> {
  const gone = { pairing: undefined, name: undefined, settings: undefined, capturingSince: undefined };
  await remember({ ...gone, patches: [], problem });
  await Promise.all([emptyQueue(), emptyLog()]);
}

export async function pair(hubUrl: string, code: string, name: string): Promise<void> {
  const old = lasting.pairing;
  const pairing = await claim({ hubUrl, code, name, kind: "memory", wire: WIRE_VERSION });
  // What was recorded for one hub or one person never goes to another.
  if (!old || !sameHub(old.hubUrl, pairing.hubUrl) || old.browserId !== pairing.browserId) await endPairing();
  await remember({ pairing, problem: undefined });
}

/** Follows the launcher's file, where there is one. Resolves whether there is. */
export async function followLauncher(): Promise<boolean> {
  const launcher = await launcherFile();
  if (!launcher) return false;
  const { pairing } = lasting;
  if (pairing && pairing.hubUrl !== launcher.hubUrl) {
    await remember({ pairing: { ...pairing, hubUrl: launcher.hubUrl } });
  } else if (!pairing && launcher.code !== spentCode && (await isUp(launcher.hubUrl))) {
    // Until the Agent extension has loaded, the two could not agree on being one browser.
    if (!(await askAgent())) return true;
    spentCode = launcher.code;
    await pair(launcher.hubUrl, launcher.code, "Pillion's own browser").catch(ignore);
  }
  return true;
}
