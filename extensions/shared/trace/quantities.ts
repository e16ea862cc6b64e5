// Counts, durations and times, as a person reads them.

export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const DAY_MS = 86_400_000;

const CLOCK = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const WEEKDAY = new Intl.DateTimeFormat("en", { weekday: "long" });
const DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long" });
const DATE_AND_YEAR = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });
const LIST = new Intl.ListFormat("en-GB");

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function listed(words: string[]): string {
  return LIST.format(words);
}

export function duration(ms: number): string {
  const seconds = ms / 1000;
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60).toLocaleString("en");
  return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
}

export function clock(time: string | number | Date): string {
  return CLOCK.format(new Date(time));
}

export function startOfDay(time: Date, daysLater = 0): Date {
  return new Date(time.getFullYear(), time.getMonth(), time.getDate() + daysLater);
}

/** A bare date such as 2026-03-01 is a day on the person's calendar, not midnight in UTC. */
export function localDay(date: string): Date {
  return new Date(`${date.slice(0, 10)}T00:00`);
}

export function calendarDate(time: Date, now = new Date()): string {
  return (time.getFullYear() === now.getFullYear() ? DATE : DATE_AND_YEAR).format(time);
}

/** "Today", a weekday within the last week, or else the date. */
export function dayName(time: Date, now = new Date()): string {
  // Rounded, since a day on which the clocks change has 23 or 25 hours.
  const ago = Math.round((startOfDay(now).getTime() - startOfDay(time).getTime()) / DAY_MS);
  const near = ["Tomorrow", "Today", "Yesterday"][ago + 1];
  return near ?? (ago > 0 && ago < 7 ? WEEKDAY.format(time) : calendarDate(time, now));
}

export function moment(time: string | number): string {
  return `${dayName(new Date(time))}, ${clock(time)}`;
}

/** One of the hub's names, such as "card_number", as a label. */
export function spelledOut(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
