// What kind of site an address is on, by the address alone. Mirrors actors/privacy/site_classes.py.

import { parse } from "tldts";
import rules from "../../../actors/privacy/rules/services.json";
import { percentDecoded } from "./percent-decoding";
import { hostAndPort, type SensitiveKind, sensitiveKind } from "./sites";

type Service = keyof typeof rules.classes;
export type SiteClass = SensitiveKind | Service | "search engine";

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);
const holds = (list: string[], wanted: string[]) => wanted.some((one) => list.includes(one));

const SERVICES = Object.entries(rules.classes).map(([kind, rule]) => ({
  ...rule,
  kind: kind as Service,
  names: new RegExp(rule.names),
}));
const ENGINES = rules.engines.map((engine) => ({
  ...engine,
  host: whole(engine.host),
  path: whole(engine.path),
}));
const PARAMETER = whole(rules.search.parameters);
const WEAK_PARAMETER = whole(rules.search.weakParameters);
const SEARCH_PATH = new RegExp(rules.search.paths);
const IN_PATH = new RegExp(rules.search.inPath);
const SIGN_IN_PATH = new RegExp(rules.signIn.paths);
const ABOUT_PATH = new RegExp(rules.signIn.aboutPaths);
const PARTS = /^[^/?#]*\/\/[^/?#]*([^?#]*)(?:\?([^#]*))?(?:#(.*))?/s;
const ROUTE = /^!?\//;

function takenApart(url: string) {
  const host = hostAndPort(url)?.host ?? "";
  const [, path, query = "", fragment = ""] = PARTS.exec(url) ?? [];
  const { domain, domainWithoutSuffix, subdomain } = parse(host, { validateHostname: false });
  const labels = host.split(".");
  return {
    host,
    parents: labels.map((_, index) => labels.slice(index).join(".")),
    domain: domain ?? "",
    name: domainWithoutSuffix ?? "",
    subdomains: subdomain?.split(".") ?? [],
    path: path || "/",
    query,
    fragment,
  };
}

const engineAt = (host: string, path: string) =>
  ENGINES.find((engine) => engine.host.test(host) && engine.path.test(path));

export function siteClass(url: string): SiteClass | null {
  const { host, parents, domain, name, subdomains, path } = takenApart(url);
  if (!host) return null;
  // A part of a site may be a service of its own, as a social network's messages are.
  const place = `${domain}${path.toLowerCase()}/`;
  const service =
    SERVICES.find(({ paths }) => paths.some((section) => place.startsWith(`${section}/`))) ??
    SERVICES.find(
      (rule) =>
        holds(rule.brands, [name]) ||
        holds(rule.hosts, parents) ||
        holds(rule.subdomains, subdomains) ||
        holds(rule.suffixes, parents.slice(-1)) ||
        rule.names.test(name),
    );
  return sensitiveKind(url) ?? service?.kind ?? (engineAt(host, path) ? "search engine" : null);
}

/** A page about signing in, in a manual or a wiki, is not one. */
export function isSignInAddress(url: string): boolean {
  const { parents, subdomains, path, fragment } = takenApart(url);
  if (holds(rules.signIn.hosts, parents) || holds(rules.signIn.subdomains, subdomains)) return true;
  const route = (path + (ROUTE.test(fragment) ? fragment.replace(/^!|\?.*/gs, "") : "")).toLowerCase();
  const found = SIGN_IN_PATH.exec(route);
  return found !== null && !ABOUT_PATH.test(route.slice(0, found.index + 1));
}

function ownSearches(path: string, pairs: [string, string][]): string[] {
  const named = (pattern: RegExp) =>
    pairs.filter(([name]) => pattern.test(name.toLowerCase().replace(/[^a-z]/g, ""))).map(([, text]) => text);
  const found = named(PARAMETER);
  if (SEARCH_PATH.test(path.toLowerCase())) found.push(...named(WEAK_PARAMETER));
  // WordPress
  else if (path === "/") found.push(...named(/^s$/).filter((text) => !/^[0-9]+$/.test(text)));
  const inPath = IN_PATH.exec(path)?.[1];
  if (inPath && !rules.search.notQueries.includes(inPath.toLowerCase()) && !inPath.includes("."))
    found.push(percentDecoded(inPath.replace(/(?<![0-9])-|-(?![0-9])/g, " ")));
  return found;
}

/** What was searched for, on a search engine or in a site's own search. Not yet scrubbed. */
export function searchOf(url: string): string | null {
  const { host, path, query, fragment } = takenApart(url);
  const [route = "", inner] = fragment.split(/\?(.*)/s);
  const pairs = [...new URLSearchParams(`${query}&${inner || route}`)];
  const engine = engineAt(host, path);
  const place = ROUTE.test(route) ? `${path.replace(/\/+$/, "")}/${route.replace(/^[!/]+/, "")}` : path;
  const found = engine
    ? pairs.filter(([name]) => engine.parameters.includes(name)).map(([, text]) => text)
    : ownSearches(place, pairs);
  const queries = found.filter((text) => !/^(?:https?:|\/)/.test(text));
  return queries.map((text) => text.replace(/\s+/g, " ").trim()).find(Boolean) ?? null;
}
