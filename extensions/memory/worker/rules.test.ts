import { expect, test } from "vitest";
import type { CapturePatch, CaptureSettings } from "../panel";
import { routeOf } from "../reports";
import { isPaused, isSettings, patched, ruleOnPlace } from "./rules";

const READING: CaptureSettings = {
  level: "reading",
  categories: { searches: true, shopping: true, communication: true, reading: true, incognito: false },
  siteRules: {},
  communicationHosts: [],
  browserActions: { downloads: false, bookmarks: false },
};

function kept(url: string, patch: CapturePatch): string {
  const place = { url: `https://${url}`, incognito: false, hubUrl: "https://127.0.0.1:7455" };
  const { scope } = ruleOnPlace(patched(READING, patch), place);
  if (!scope) return "nothing";
  return scope.excerpt ? "text" : scope.actions ? "actions" : scope.sends ? "sends" : "site";
}

test.each([
  ["news.example/a", {}, "text"],
  ["news.example/a", { categories: { reading: false } }, "actions"],
  ["www.google.com/search?q=a", {}, "actions"],
  ["www.irs.gov/", {}, "nothing"],
  ["www.irs.gov/", { siteRules: { "irs.gov": "sites_only" } }, "site"],
  ["mychart.uni.example/", { siteRules: { "uni.example": "default" } }, "nothing"],
  ["www.irs.gov/login", { siteRules: { "irs.gov": "default" } }, "nothing"],
  ["vault.bitwarden.com/", { siteRules: { "bitwarden.com": "default" } }, "nothing"],
  ["localhost:7455/console", { siteRules: { localhost: "default" } }, "nothing"],
  ["localhost:3000/", { siteRules: { "localhost:3001": "never" } }, "text"],
  ["a.news.example/", { siteRules: { "news.example": "never", "a.news.example": "default" } }, "text"],
  ["constructor/", {}, "text"],
  ["mail.google.com/", { siteRules: { "mail.google.com": "default" } }, "sends"],
  ["mail.google.com/", { level: "sites" }, "site"],
])("%s with %j keeps %s", (url, patch, expected) => expect(kept(url, patch)).toBe(expected));

test.each([
  undefined,
  {},
  { ...READING, level: "all" },
  { ...READING, siteRules: null },
  { ...READING, siteRules: { "a.example": "nevr" } },
  { ...READING, categories: { incognito: "false" } },
])("%j are no rules to capture by", (settings) => expect(isSettings(settings)).toBe(false));

test("a pause lasts until its time, and one with no time lasts", () => {
  const at = (pausedUntil?: string) => isPaused({ ...READING, pausedUntil }, Date.UTC(2026, 0, 1));
  const pauses = [undefined, "2025-12-31T23:59:59Z", "2026-01-01T00:00:01Z", "resumed"];
  expect(pauses.map(at)).toEqual([false, false, true, true]);
});

test("an anchor or a tracking parameter is no route", () => {
  const routes = ["/a", "/a#care", "/a?utm_source=x", "/a#/b", "/a?v=2"];
  expect(new Set(routes.map((route) => routeOf(`https://app.example${route}`))).size).toBe(3);
});
