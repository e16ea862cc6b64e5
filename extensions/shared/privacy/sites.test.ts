import { expect, test } from "vitest";
import vectors from "../../../actors/privacy/rules/vectors.json";
import { hostMatches, sensitiveKind, siteOf } from "./sites";

test.each(vectors.sites)("the site of %j", (url, site) => {
  expect(siteOf(url)).toBe(site);
});

test.each(vectors.hostRules as [string, string, boolean][])("rule %j on %j", (rule, url, matches) => {
  expect(hostMatches(rule, url)).toBe(matches);
});

test.each([
  [
    "bank",
    "secure.chase.com hsbc.com.hk acme.bank mybank.example bank.example banco-azul.example sparkasse-x.example acmecu.org onlinebanking.acme.example",
  ],
  ["health", "www.nhs.uk mychart.acme.example st-anne-hospital.example doctolib.fr"],
  ["government", "irs.gov www.gov.uk impots.gouv.fr sat.gob.mx nta.go.jp canada.ca"],
  ["password manager", "my.1password.com vault.bitwarden.eu passwords.google.com"],
  [
    null,
    "foodbank.example databank.example riverbank.example burbank.example hospitality.example health.news.example",
  ],
  [
    null,
    "purchase.com chase.com.other.example gov.example go.com google.com vcu.edu localhost 127.0.0.1 constructor.a.example",
  ],
])("%s: %s", (kind, hosts) => {
  for (const host of hosts.split(" ")) expect(sensitiveKind(`https://${host}/`), host).toBe(kind);
});
