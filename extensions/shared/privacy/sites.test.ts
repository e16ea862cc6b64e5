import { expect, test } from "vitest";
import vectors from "../../../actors/privacy/rules/vectors.json";
import { hostMatches, sensitiveKind, siteOf } from "./sites";

test.each(vectors.sites)("the site of %j", (url, site) => {
  expect(siteOf(url)).toBe(site);
});

test.each(vectors.hostRules as [string, string, boolean][])("rule %j on %j", (rule, url, matches) => {
  expect(hostMatches(rule, url)).toBe(matches);
});

test.each(vectors.classes as [string, string | null][])("%j is sensitive as %j", (url, kind) => {
  expect(sensitiveKind(url)).toBe(kind);
});
