// Reads the addresses that a person types.

function parse(typed: string): URL | undefined {
  const text = typed.trim();
  const address = text.includes("://") ? text : `http://${text}`;
  if (/\s/.test(text) || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  // With a user name, "hub.example@other.example" would read as one host and reach another.
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export function hubOrigin(typed: string): string | undefined {
  return parse(typed)?.origin;
}

/** Whether others on the network could read what passes to this origin. */
export function isExposed(origin: string): boolean {
  const { protocol, hostname } = new URL(origin);
  return protocol === "http:" && !/^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

/** The host for a site rule, from a host or a whole address. A rule covers subdomains, so `*.` adds nothing. */
export function ruleHost(typed: string): string | undefined {
  return parse(typed.trim().replace(/^\*\./, ""))?.host;
}

/** The console is at `localhost`, since a passkey needs a name, where a pairing may say `127.0.0.1`. */
export const consoleOrigin = (hubUrl: string): string =>
  hubUrl.replace(/\/\/(127\.0\.0\.1|\[::1\])(?=:|$)/, "//localhost");

export const sameHub = (one: string, other: string): boolean => consoleOrigin(one) === consoleOrigin(other);
