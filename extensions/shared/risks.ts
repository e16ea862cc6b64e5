// The order of risks.

import type { Risk } from "./wire";

const RISKS: Risk[] = ["low", "medium", "high"];

export const exceeds = (a: Risk, b: Risk): boolean => RISKS.indexOf(a) > RISKS.indexOf(b);
export const higher = (a: Risk, b: Risk): Risk => (exceeds(a, b) ? a : b);
