// The settings that decide what agents may do, and where.

import type { VNode } from "preact";
import { Section } from "../ui/controls";
import { RISK_NAMES } from "./risk";
import { type Rules, SettingChoice, SettingSwitch } from "./setting";
import { SiteList } from "./site-list";

const VERDICTS: [string, string][] = [
  ["allow", "Allow"],
  ["ask", "Ask"],
  ["block", "Block"],
];

const EXAMPLES = {
  low: "Reading, scrolling, going to an address, following a link.",
  medium: "Ordinary buttons, typing, choosing, and anything in a tab that you handed over.",
  high: (
    <>
      Paying, sending, deleting, signing in. Allow still asks unless the agent also connects with{" "}
      <code>?irreversible=1</code>.
    </>
  ),
};

export function RiskSettings({ rules }: { rules: Rules }): VNode {
  return (
    <Section title="What agents may do">
      <div class="card">
        {(["low", "medium", "high"] as const).map((risk) => (
          <SettingChoice
            key={risk}
            rules={rules}
            name={risk}
            label={RISK_NAMES[risk]}
            hint={EXAMPLES[risk]}
            options={VERDICTS}
          />
        ))}
        <SettingSwitch
          rules={rules}
          name="typeSecrets"
          label="Type secrets"
          hint="Passwords, card numbers and one-time codes. Always high risk."
        />
        <SettingSwitch
          rules={rules}
          name="askBeforeDataOut"
          label="Ask before data goes out"
          hint="When an agent would carry what it has read to another site, or go from a public page into your own network."
        />
        <SettingSwitch
          rules={rules}
          name="learnSites"
          label="Learn sites"
          hint="Keep lessons and endpoints from their own tabs, without values."
        />
        <SiteList
          rules={rules}
          name="alwaysAllowed"
          label="Always allowed"
          hint="Up to medium risk runs unasked here."
          empty="None yet: answer “Always allow” to a question, or add a site."
        />
      </div>
    </Section>
  );
}

export function AssistantSites({ rules }: { rules: Rules }): VNode {
  return (
    <SiteList
      rules={rules}
      name="assistantSites"
      label="Sites that it may use"
      hint="It asks before it uses any other."
      empty="None yet: it asks when it first needs one."
    />
  );
}

export function SiteSettings({ rules }: { rules: Rules }): VNode {
  return (
    <Section title="Where agents may go">
      <div class="card">
        <SettingChoice
          rules={rules}
          name="siteAccess"
          label="Site access"
          hint="With allowed sites, an agent asks before it first uses any other. A rule on a site covers its subdomains."
          options={[
            ["any", "Any site"],
            ["allowed", "Allowed sites"],
          ]}
        />
        <SiteList
          rules={rules}
          name="allowedSites"
          label="Allowed sites"
          hint={
            rules.settings.siteAccess === "any"
              ? "Unused while any site is allowed."
              : "Agents go here unasked."
          }
          empty="None yet: add the sites you trust."
        />
        <SiteList
          rules={rules}
          name="blockedSites"
          label="Blocked sites"
          hint="Agents never open, read or act on these."
          empty="None yet: add one to keep them out."
        />
        <SettingSwitch
          rules={rules}
          name="sensitiveSites"
          label="Allow sensitive sites"
          hint="Sign-in pages, banks, health providers and governments."
        />
        <SiteList
          rules={rules}
          name="sensitiveAllowed"
          label="Exempt sites"
          hint="Sensitive, but open to agents even while that switch is off."
          empty="None yet: add one here, or where a block is shown."
        />
      </div>
    </Section>
  );
}
