// Sites and their classes. For the worker only: the Public Suffix List is too large for every frame.

import { parse } from "tldts";
import rules from "../../../actors/privacy/rules/sites.json";

export type SensitiveKind = "bank" | "health" | "government" | "password manager";

const CLASSES = Object.entries(rules.classes).map(([kind, rule]) => ({
  kind: kind as SensitiveKind,
  hosts: new Set<string>(rule.hosts),
  brands: new Set<string>(rule.brands),
  suffix: new RegExp(rule.suffix),
  domains: rule.domains.map((pattern) => new RegExp(pattern)),
  name: new RegExp(rule.names.join("|")),
}));
const INNOCENT = new RegExp(rules.innocentNames.join("|"), "g");

export function hostAndPort(url: string): { host: string; port: string } | null {
  try {
    const { hostname, port, protocol } = new URL(url.replace(/^blob:/, ""));
    const host = hostname.replace(/\.$/, "");
    return host ? { host, port: port || (/^(?:https|wss):/.test(protocol) ? "443" : "80") } : null;
  } catch {
    return null;
  }
}

/** The registrable domain; host and port for localhost and IP addresses; empty where there is no host. */
export function siteOf(url: string): string {
  const address = hostAndPort(url);
  if (!address) return "";
  const { host, port } = address;
  const { domain, isIp } = parse(host, { allowPrivateDomains: true, validateHostname: false });
  if (isIp || /(?:^|\.)localhost$/.test(host))
    return port === "80" || port === "443" ? host : `${host}:${port}`;
  return domain ?? host;
}

/** A rule covers its host's subdomains, and every port unless it names one. */
export function hostMatches(rule: string, url: string): boolean {
  const authority = rule
    .trim()
    .replace(/^[a-z]+:\/\//i, "")
    .replace(/^\*?\./, "")
    .replace(/[/?#].*/, "");
  const ruled = hostAndPort(`http://${authority}`);
  const address = hostAndPort(url);
  if (!ruled || !address || (/:[0-9]+$/.test(authority) && ruled.port !== address.port)) return false;
  return address.host === ruled.host || address.host.endsWith(`.${ruled.host}`);
}

export function sensitiveKind(url: string): SensitiveKind | null {
  const host = hostAndPort(url)?.host;
  if (!host) return null;
  const { domain, domainWithoutSuffix, subdomain, isIp } = parse(host, { validateHostname: false });
  if (isIp) return null;
  const labels = host.split(".");
  const parents = labels.map((_, index) => labels.slice(index).join("."));
  const name = domainWithoutSuffix ?? "";
  // A subdomain is often a topic (health.news.example), so only the plainest of them count.
  const service = subdomain?.split(".").find((label) => label in rules.subdomains);
  const telling = name.replace(INNOCENT, "_");
  const found =
    CLASSES.find(({ hosts, brands }) => brands.has(name) || parents.some((parent) => hosts.has(parent))) ??
    CLASSES.find(({ suffix }) => suffix.test(host)) ??
    CLASSES.find(
      (rule) => rule.name.test(telling) || rule.domains.some((pattern) => pattern.test(domain ?? "")),
    ) ??
    CLASSES.find(({ kind }) => kind === rules.subdomains[service as keyof typeof rules.subdomains]);
  return found?.kind ?? null;
}
