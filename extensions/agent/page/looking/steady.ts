// Tells the text that says what a thing is from the text that ticks: clocks and counters.

const UNITS = "s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?";
const COUNTED =
  "likes?|votes?|points?|views?|comments?|replies|reply|shares?|stars?|items?|unread|new|left|times?|clicks?|" +
  "results?|selected|online|watching|followers?|notifications?|messages?|in stock|remaining";
const COUNTERS =
  "cart|basket|bag|inbox|count|counter|likes?|upvotes?|votes?|clicks?|clicked|notifications?|messages|" +
  "unread|score|qty|quantity|stars?|comments";
const TICKING = new RegExp(
  [
    String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?`,
    String.raw`\d+(?:\.\d+)? ?(?:${UNITS})\b(?: ago)?`,
    String.raw`\d[\d,.]*k? (?:${COUNTED})\b`,
    String.raw`(?<=\b(?:${COUNTERS})\b[:,]? ?)\d[\d,.]*[k+]?`,
    String.raw`\(\d{1,3}\+?\)`,
    String.raw`\d+ ?%`,
  ].join("|"),
  "gi",
);

/** The text without its clocks and counters. */
export function steady(text: string): string {
  const bare = /\d/.test(text) ? text.replace(TICKING, "").replace(/\s+/g, " ").trim() : text;
  return bare === "just now" ? "" : bare;
}
