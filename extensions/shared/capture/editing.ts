// What every control of the capture settings is given.

import type { CaptureSettings } from "../memory-wire.generated";
import { change, type MemoryHub } from "../trace/hub";

/** `all`: the browser's person. `tighten`: an owner of someone else's. `sites`: a developer. */
export type May = "all" | "tighten" | "sites" | "look";

export interface Editing {
  hub: MemoryHub;
  browser: string;
  settings: CaptureSettings;
  /** For choosing which controls work. The hub decides what is allowed. */
  may: May;
}

export function capturePath(browser: string): string {
  return `/v1/browsers/${encodeURIComponent(browser)}/capture`;
}

export function patch({ hub, browser }: Pick<Editing, "hub" | "browser">, changes: object): Promise<unknown> {
  return change(hub, "PATCH", capturePath(browser), changes);
}

export function mayChange({ may }: Editing, loosens: boolean): boolean {
  return may === "all" || (may === "tighten" && !loosens);
}
