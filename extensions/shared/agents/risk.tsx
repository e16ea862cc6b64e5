import type { VNode } from "preact";
import { Badge, type Tone } from "../ui/controls";
import type { Risk } from "../wire";

export const RISK_NAMES: Record<Risk, string> = { low: "Low risk", medium: "Medium risk", high: "High risk" };
const TONES: Record<Risk, Tone> = { low: "plain", medium: "caution", high: "danger" };

export function RiskBadge({ risk }: { risk: Risk }): VNode {
  return <Badge tone={TONES[risk]}>{RISK_NAMES[risk]}</Badge>;
}
