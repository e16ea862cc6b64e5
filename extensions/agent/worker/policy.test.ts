import fc from "fast-check";
import { expect, test } from "vitest";
import type { AgentSettings, Risk } from "../../shared/wire";
import { type Rules, ruleOnRisk, ruleOnSite } from "./policy";

const SHOP = "https://www.shop.example/basket";
const STRICTNESS = { allow: 0, ask: 1, block: 2 };
const DEFAULTS: AgentSettings = {
  enabled: true,
  low: "allow",
  medium: "ask",
  high: "ask",
  sensitiveSites: false,
  sensitiveAllowed: [],
  siteAccess: "any",
  allowedSites: [],
  blockedSites: [],
  alwaysAllowed: [],
  assistantSites: [],
  assistantSteps: 25,
  typeSecrets: true,
  askBeforeDataOut: true,
  learnSites: true,
};

const rules = (settings: Partial<AgentSettings> = {}, rest: Partial<Rules> = {}): Rules => ({
  settings: { ...DEFAULTS, ...settings },
  irreversible: false,
  askInBrowser: true,
  hubUrl: "http://127.0.0.1:7455",
  granted: [],
  admitted: [],
  ...rest,
});

const verdict = fc.constantFrom("allow", "ask", "block");
const hosts = fc.subarray(["shop.example", "other.example"]);
const anySettings = fc
  .record({
    enabled: fc.boolean(),
    low: verdict,
    medium: verdict,
    high: verdict,
    sensitiveSites: fc.boolean(),
    sensitiveAllowed: hosts,
    siteAccess: fc.constantFrom("any", "allowed"),
    allowedSites: hosts,
    blockedSites: hosts,
    alwaysAllowed: hosts,
    typeSecrets: fc.boolean(),
  })
  .map((settings): AgentSettings => ({ ...DEFAULTS, ...settings }));
const anyRest = fc.record({ irreversible: fc.boolean(), granted: hosts, admitted: hosts });
const anyRisk = fc.constantFrom<Risk>("low", "medium", "high");
const SEEDED = { seed: 2, numRuns: 2000 };

test("high risk runs unasked only with the setting and the flag, whatever was granted", () => {
  const property = fc.property(anySettings, anyRest, (settings, rest) => {
    const unasked = ruleOnRisk(rules(settings, rest), SHOP, "high").verdict === "allow";
    expect(unasked).toBe(settings.enabled && settings.high === "allow" && rest.irreversible);
  });
  fc.assert(property, SEEDED);
});

test("block always blocks", () => {
  const property = fc.property(anySettings, anyRest, anyRisk, (settings, rest, risk) => {
    expect(ruleOnRisk(rules({ ...settings, [risk]: "block" }, rest), SHOP, risk).verdict).toBe("block");
    expect(ruleOnSite(rules({ ...settings, blockedSites: ["shop.example"] }, rest), SHOP).verdict).toBe(
      "block",
    );
  });
  fc.assert(property, SEEDED);
});

test("no hub can be looser than the locked settings", () => {
  const pageClass = fc.constantFrom(null, "sign-in", "bank");
  const property = fc.property(
    anySettings,
    anySettings,
    anyRest,
    anyRisk,
    pageClass,
    (hub, lock, rest, risk, kind) => {
      const [locked, alone] = [rules(hub, { ...rest, lock }), rules(lock, rest)];
      for (const rule of [
        (at: Rules) => ruleOnRisk(at, SHOP, risk, true),
        (at: Rules) => ruleOnSite(at, SHOP, kind),
      ]) {
        expect(STRICTNESS[rule(locked).verdict]).toBeGreaterThanOrEqual(STRICTNESS[rule(alone).verdict]);
      }
    },
  );
  fc.assert(property, SEEDED);
});

test.each([
  "http://127.0.0.1:7455/v1/keys",
  "http://localhost:7455/",
  "http://LOCALHOST.:7455/",
  "http://a.localhost:7455/",
  "http://[::1]:7455/",
  "http://127.1:7455/",
  "http://2130706433:7455/",
  "http://0.0.0.0:7455/",
  "http://[::ffff:127.0.0.1]:7455/",
])("the hub at %s is closed whatever the settings", (url) => {
  expect(ruleOnSite(rules({ sensitiveSites: true }), url)).toMatchObject({
    verdict: "block",
    setting: "hub",
  });
});

test("a hub elsewhere is closed by its own name, and other local servers stay open", () => {
  const remote = rules({}, { hubUrl: "https://hub.home.example" });
  expect(ruleOnSite(remote, "https://hub.home.example/v1/tasks").verdict).toBe("block");
  expect(ruleOnSite(remote, "http://localhost/").verdict).toBe("allow");
  expect(ruleOnSite(rules(), "http://localhost:3000/").verdict).toBe("allow");
});

test("a hub that was paired on loopback is closed under its public name too", () => {
  const shared = rules({}, { hubAliases: ["https://hub.example"] });
  expect(ruleOnSite(shared, "https://hub.example/console/").verdict).toBe("block");
  expect(ruleOnSite(shared, "https://wiki.hub.example/").verdict).toBe("allow");
});

test("a hub on every interface is closed at any IP address with its port", () => {
  const open = rules({}, { hubAliases: ["http://0.0.0.0:7455"] });
  const verdicts = ["192.0.2.7:7455", "[2001:db8::7]:7455", "192.0.2.7:8080", "shop.example:7455"].map(
    (host) => ruleOnSite(open, `http://${host}/`).verdict,
  );
  expect(verdicts).toEqual(["block", "block", "allow", "allow"]);
});

test("a grant is for one site", () => {
  const granted = rules({}, { granted: ["shop.example"] });
  expect(ruleOnRisk(granted, SHOP, "medium").verdict).toBe("allow");
  expect(ruleOnRisk(granted, "https://shop.example.net/", "medium").verdict).toBe("ask");
});

test("whatever the settings, the assistant asks for a new site and for high risk, and types no secret", () => {
  fc.assert(
    fc.property(anySettings, (settings) => {
      const loosened = {
        assistant: true,
        irreversible: true,
        admitted: ["shop.example"],
        granted: ["shop.example"],
      };
      const assisting = rules(settings, loosened);
      expect(ruleOnSite(assisting, SHOP).verdict).not.toBe("allow");
      expect(ruleOnRisk(assisting, SHOP, "high").verdict).toBe(settings.high === "block" ? "block" : "ask");
      expect(ruleOnRisk(assisting, SHOP, "high", true).verdict).toBe("block");
      expect(ruleOnRisk(assisting, SHOP, "medium").verdict).toBe(
        settings.medium === "block" ? "block" : "allow",
      );
    }),
    { seed: 1 },
  );
});

test("the assistant's sites are its own, and under a lock the lock's", () => {
  const permitted = { enabled: false, assistantSites: ["shop.example"] };
  expect(ruleOnSite(rules(permitted, { assistant: true }), SHOP).verdict).toBe("allow");
  expect(ruleOnSite(rules(permitted, { assistant: true, lock: DEFAULTS }), SHOP).verdict).toBe("ask");
  expect(ruleOnSite(rules({ ...permitted, enabled: true, siteAccess: "allowed" }), SHOP).verdict).toBe("ask");
});
