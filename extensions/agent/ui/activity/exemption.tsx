import type { VNode } from "preact";
import type { Rules } from "../../../shared/agents/setting";
import { useAttempt } from "../../../shared/ui/attempt";
import { Problem, Site } from "../../../shared/ui/controls";
import { TrustedButton } from "../../../shared/ui/guarded-buttons";

/** One click, where a sensitive site blocked an action, opens that site to agents. */
export function Exemption({ host, rules }: { host: string; rules: Rules }): VNode {
  const { run, error } = useAttempt();
  const exempt = rules.settings.sensitiveAllowed;
  if (exempt.includes(host)) {
    return (
      <p class="hint exemption">
        <Site site={host} /> is now exempt. Ask the agent to try again.
      </p>
    );
  }
  return (
    <div class="stack exemption">
      <TrustedButton
        class="small"
        data-action="exempt"
        onPress={() => run(() => rules.change({ sensitiveAllowed: [...exempt, host] }))}
      >
        <span>
          Allow agents on <Site site={host} />
        </span>
      </TrustedButton>
      <Problem text={error} />
    </div>
  );
}
