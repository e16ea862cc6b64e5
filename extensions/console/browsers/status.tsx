// How a paired browser stands.

import type { VNode } from "preact";
import type { BrowserListing, BrowsersAnswer } from "../../shared/api.generated";
import { Badge } from "../../shared/ui/controls";
import { type Resource, useResource } from "../api/resource";
import { reach } from "./situation";

export function useBrowsers(): Resource<BrowserListing[]> {
  const { data, error } = useResource<BrowsersAnswer>("/v1/browsers", ["browsers", "capture"]);
  return { data: data?.browsers, error };
}

export function isOnline({ online, extensions }: BrowserListing): boolean {
  return online || Object.values(extensions).some((extension) => extension?.online);
}

export function BrowserBadges({ browser, here }: { browser: BrowserListing; here: boolean }): VNode {
  const [text, tone] = reach(
    isOnline(browser),
    Date.parse(browser.lastSeenAt ?? browser.pairedAt),
    Date.now(),
  );
  return (
    <>
      {here && <Badge tone="plain">This browser</Badge>}
      <Badge tone={tone}>{text}</Badge>
      {browser.stopped && <Badge tone="danger">Stopped</Badge>}
    </>
  );
}

export function recording({ level, pausedUntil }: BrowserListing): string {
  if (!level) return "records nothing until a level is chosen";
  const paused = pausedUntil === "resumed" || Date.parse(pausedUntil ?? "") > Date.now();
  return paused ? "paused" : `records ${level}`;
}
