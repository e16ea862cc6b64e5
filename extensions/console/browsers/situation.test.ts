import { expect, test } from "vitest";
import type { Presence } from "../../shared/pairing/messages";
import { deviceName, reach, situationOf, unsupported } from "./situation";

const paired: Presence = { version: "1", wire: 2, paired: "here", asking: false, siteAccess: true };

test.each([
  [{}, true, "paired"],
  [{ wire: 1 }, true, "too_old"],
  [{ wire: 3, paired: "no" }, false, "too_new"],
  [{ siteAccess: false }, true, "no_site_access"],
  [{}, false, "unlisted"],
  [{ paired: "elsewhere" }, false, "elsewhere"],
  [{ paired: "elsewhere", asking: true }, false, "asking"],
  [{ paired: "no" }, false, "unpaired"],
] as const)("%o, listed %s, is %s", (change, listed, situation) => {
  expect(situationOf({ ...paired, ...change }, 2, listed)).toBe(situation);
});

test.each([
  ["(Windows NT 10.0) Chrome/140.0.0.0 Safari/537.36 Edg/140.0", "Edge on Windows", undefined],
  ["(X11; Linux x86_64) HeadlessChrome/125.0.0.0 Safari/537.36", "Chrome on Linux", undefined],
  ["(X11; CrOS x86_64) Chrome/124.0.0.0 Safari/537.36", "Chrome on ChromeOS", "Update the browser"],
  [
    "(Macintosh; Intel Mac OS X) Gecko/20100101 Firefox/140.0",
    "Firefox on Mac",
    "Firefox has builds of its own",
  ],
  ["(Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36", "Chrome on Android", "Phones"],
  ["(iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1", "Safari on iOS", "Phones"],
  ["", "Browser", "need a Chromium"],
])("%s", (userAgent, name, obstacle) => {
  expect(deviceName(userAgent)).toBe(name);
  expect(unsupported(userAgent)).toEqual(obstacle && expect.stringContaining(obstacle));
});

test("a browser is offline for a week, and then not seen since", () => {
  const seen = Date.parse("2030-03-10T12:00:00Z");
  const after = (days: number, online = false): string => reach(online, seen, seen + days * 86_400_000)[0];
  expect([after(6.9), after(400, true)]).toEqual(["Offline", "Online"]);
  expect(after(7.1)).toMatch(/^Not seen since (?!.*2030)/);
  expect(after(400)).toContain("2030");
});
