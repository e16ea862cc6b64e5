// Whether an address is on the person's own machine or network. `is_private` on the hub is its twin.
// The browser's own parser has by then turned every spelling of a host into one.

import rules from "../../../actors/privacy/rules/networks.json";

interface Address {
  value: bigint;
  bits: number;
}

function addressOf(host: string): Address | undefined {
  if (/^\d+(\.\d+){3}$/.test(host))
    return { value: host.split(".").reduce((all, part) => (all << 8n) | BigInt(part), 0n), bits: 32 };
  if (!host.includes(":")) return undefined;
  const [head = [], tail = []] = host.split("::").map((half) => (half ? half.split(":") : []));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return { value: groups.reduce((all, group) => (all << 16n) | BigInt(`0x${group}`), 0n), bits: 128 };
}

function isIn({ value, bits }: Address, network: string): boolean {
  const [first = "", length] = network.split("/");
  const start = addressOf(first);
  const rest = BigInt(bits - Number(length));
  return start?.bits === bits && start.value >> rest === value >> rest;
}

function isPrivateAddress(address: Address): boolean {
  const carrier = Object.entries(rules.carryIPv4).find(([network]) => isIn(address, network));
  if (!carrier) return rules.private.some((network) => isIn(address, network));
  return isPrivateAddress({ value: (address.value >> BigInt(carrier[1])) & 0xffffffffn, bits: 32 });
}

export function isPrivate(url: string): boolean {
  const whole = url.replace(/^blob:/, "");
  const host = URL.canParse(whole) ? new URL(whole).hostname.replace(/^\[|\]$|\.+$/g, "") : "";
  if (!host) return false;
  const address = addressOf(host);
  if (address) return isPrivateAddress(address);
  return !host.includes(".") || rules.names.some((name) => `.${host}`.endsWith(`.${name}`));
}
