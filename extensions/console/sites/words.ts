import type { LessonView } from "../../shared/api.generated";

export const EVERY_SITE = "*";
export const TOPICS = ["sites"];

export const KINDS: [LessonView["kind"], string][] = [
  ["fast-path", "Fast path"],
  ["recipe", "Recipe"],
  ["fix", "Fix"],
  ["dead-end", "Dead end"],
  ["auth", "Signing in"],
  ["landmark", "Landmark"],
  ["fact", "Fact"],
];

export const ORIGINS: Record<LessonView["origin"], string> = {
  person: "Written by you",
  inferred: "Inferred from what worked",
  agent: "An agent's words",
};

export const siteName = (site: string): string => (site === EVERY_SITE ? "All sites" : site);
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
