// `pillion up` leaves a file in its own copy of each extension, which says where its hub is now.

import { sameHub } from "./addresses";
import type { Claimed } from "./claim";

export interface Launcher {
  hubUrl: string;
  code: string;
  /** Differs each time that the command is run. */
  run: string;
  /** For the Memory extension: nobody has chosen a level, and there is a window to ask in. */
  firstRun?: boolean;
}

let spentCode: string | undefined;

export const launcherFile = (): Promise<Launcher | undefined> =>
  fetch("bootstrap.json", { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => undefined);

/** A launcher's code is tried once. */
export function spend(launcher: Launcher): void {
  spentCode = launcher.code;
}

/** A new pairing, marked if the person chose another hub than the launcher's. */
export function noted(pairing: Claimed, launcher: Launcher | undefined): Claimed {
  if (!launcher) return pairing;
  spend(launcher);
  return sameHub(pairing.hubUrl, launcher.hubUrl) ? pairing : { ...pairing, awayDuring: launcher.run };
}

/** Another hub's token never moves to the launcher's address. A later run needs its browser back. */
export function courseOf(
  pairing: Claimed | undefined,
  launcher: Launcher,
): "stay" | "move" | "leave" | "claim" {
  if (!pairing) return launcher.code === spentCode ? "stay" : "claim";
  if (pairing.awayDuring) return pairing.awayDuring === launcher.run ? "stay" : "leave";
  return pairing.hubUrl === launcher.hubUrl ? "stay" : "move";
}
