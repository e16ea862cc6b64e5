// The value that a date, time, range or colour input would hold for a text.

/** Null if the input takes no such value. */
export function pickerValue(input: HTMLInputElement, text: string): string | null {
  const value = plainValue(input.type, text.trim());
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  if (input.type === "range")
    return Number(trial.value) === Number(value) && value !== "" ? trial.value : null;
  if (input.type === "color") return /^#[0-9a-f]{6}$/i.test(value) ? trial.value : null;
  return trial.value !== "" || text === "" ? trial.value : null;
}

function plainColour(text: string): string {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context || !CSS.supports("color", text)) return text;
  context.fillStyle = text;
  return String(context.fillStyle);
}

function plainTime(text: string): string {
  const [, hour, minute = "00", second = "", half] =
    /^(\d{1,2})(?::(\d\d))?(:\d\d)?\s*(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (hour === undefined) return text;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, "0")}:${minute}${second}`;
}

function plainValue(type: string, text: string): string {
  if (type === "color") return plainColour(text);
  if (type === "time") return plainTime(text);
  // Only a date with its month in words: 01/02/2026 is two different days.
  const day = /\p{L}{3}.*\d{4}/u.test(text) ? new Date(`${text} UTC`) : undefined;
  const iso = day && !Number.isNaN(day.getTime()) ? day.toISOString() : text;
  if (type === "date") return iso.replace(/T.*/, "");
  if (type === "month") return iso.slice(0, 7);
  return type === "datetime-local" ? iso.replace(/(\.000)?Z$/, "") : text;
}
