// How this extension gets its token, by a code or by the secret that `pillion up` leaves in its own copy,
// and how it gives it up.

import { ignore } from "../../agent/worker/signal";
import { sameHub } from "../../shared/pairing/addresses";
import { claim, isUp } from "../../shared/pairing/claim";
import { courseOf, launcherFile, noted, spend } from "../../shared/pairing/launcher";
import { WIRE_VERSION } from "../../shared/wire";
import { askAgent } from "./agent-tabs";
import { emptyLog } from "./log";
import { emptyQueue } from "./queue";
import { lasting, remember } from "./store";

export async function endPairing(problem?: string): Promise<void> {
  const gone = { pairing: undefined, name: undefined, settings: undefined };
  await remember({ ...gone, patches: [], problem });
  await Promise.all([emptyQueue(), emptyLog()]);
}

export async function pair(hubUrl: string, code: string, name: string): Promise<void> {
  const old = lasting.pairing;
  const pairing = noted(
    await claim({ hubUrl, code, name, kind: "memory", wire: WIRE_VERSION }),
    await launcherFile(),
  );
  // What was recorded for one hub or one person never goes to another.
  if (!old || !sameHub(old.hubUrl, pairing.hubUrl) || old.browserId !== pairing.browserId) await endPairing();
  await remember({ pairing, problem: undefined });
}

/** Follows the launcher's file, where there is one. Resolves whether there is. */
export async function followLauncher(): Promise<boolean> {
  const launcher = await launcherFile();
  if (!launcher) return false;
  if (courseOf(lasting.pairing, launcher) === "leave") await endPairing();
  const { pairing } = lasting;
  const course = courseOf(pairing, launcher);
  if (pairing && course === "move") {
    await remember({ pairing: { ...pairing, hubUrl: launcher.hubUrl } });
  } else if (course === "claim" && (await isUp(launcher.hubUrl))) {
    // Until the Agent extension has loaded, the two could not agree on being one browser.
    if (!(await askAgent())) return true;
    spend(launcher);
    await pair(launcher.hubUrl, launcher.code, "Pillion's own browser").catch(ignore);
  }
  return true;
}
