// The words of `changes`.

import { redactUrl } from "../../../shared/privacy/redaction";
import type { Report } from "../../page/acting/watch";
import { renderLine } from "../looking/render";
import { disarmed, jsonLength, spell } from "../looking/wording";
import type { Exchange } from "../tab/traffic";
import type { Frame, View } from "../view";

const MOST_REQUESTS = 5;
const MOST_GONE = 6;
const ROOM = 3000;

export function requestLines(exchanges: Exchange[], pageUrl: string): string[] {
  const lines = exchanges.map(({ method, url, status, error, done }) => {
    const address = new URL(url);
    const host = address.origin === URL.parse(pageUrl)?.origin ? "" : address.host;
    const path = redactUrl(address.origin + address.pathname).slice(
      address.origin.length,
      address.origin.length + 80,
    );
    return `${method} ${host}${path} ${status ?? error ?? (done ? "sent" : "pending")}`;
  });
  const distinct = [...new Set(lines)];
  const more = distinct.length - MOST_REQUESTS;
  return [...distinct.slice(0, MOST_REQUESTS), ...(more > 0 ? [`… ${more} more requests`] : [])];
}

/** The agent knows what it acted on and what it typed, so neither is said back to it. */
function ownState(state: string, asTyped: boolean): string {
  const news = disarmed(state).replace(/, required\b(?!.*")/, "");
  return asTyped ? news.replace(/value=".*"/, "filled") : news;
}

/** `+` came, `~` is now so, `↕` is now in this order, `-` went. Null where so much came that the outline says it better. */
export function differenceLines(
  view: View,
  frame: Frame,
  { came, went, altered, reordered, wentCount, target }: Report,
  asTyped: boolean,
): string[] | null {
  const shown = [
    ...altered.map(({ now }) => ["~", now] as const),
    ...came.map((line) => ["+", line] as const),
    ...reordered.map((line) => ["↕", line] as const),
  ];
  if (shown.reduce((size, [, line]) => size + jsonLength(spell(line, 1000)) + 4, 0) > ROOM) return null;
  const own = altered.find(({ was, now }) => now.id === target && now.name === was.name && now.state)?.now;
  // A bare state after another line would read as that line's.
  const bare = own?.plain ? undefined : own;
  const lines = shown
    .filter(([, line]) => line !== bare)
    .map(([sign, line]) => `${sign} ${renderLine(view, frame, line)}`);
  if (bare) lines.unshift(ownState(bare.state ?? "", asTyped));
  for (const line of went.slice(0, MOST_GONE)) {
    lines.push(
      `- ${spell({ ...line, name: line.name.slice(0, 60), state: undefined, options: undefined }, null)}`,
    );
  }
  return wentCount > MOST_GONE ? [...lines, `- … and ${wentCount - MOST_GONE} more`] : lines;
}
