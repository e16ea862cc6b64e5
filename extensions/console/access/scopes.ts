import type { Key } from "../../shared/api.generated";

export const SCOPES: [scope: Key["scope"], name: string, meaning: string][] = [
  ["read", "Read", "Look at pages and search memory."],
  ["write", "Write", "Also click, type and go places, by your rules."],
  ["admin", "Admin", "Also change settings and approve. Never give it to an agent."],
];

export const scopeName = (scope: string): string => SCOPES.find(([one]) => one === scope)?.[1] ?? scope;

export type Provider = Key["providers"][number];

export const PROVIDERS: [provider: Provider, name: string][] = [
  ["browser", "Browser"],
  ["memory", "Memory"],
  ["sites", "Sites"],
];
