/** Text as it is compared: without regard to case, spacing, or the style of quotes and brackets. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  const plain = /[^ -Z^-~]/.test(lower)
    ? lower
        .normalize("NFKC")
        .replace(/[‘’]/g, "'")
        .replace(/[“”]/g, '"')
        .replaceAll("[", "(")
        .replaceAll("]", ")")
    : lower;
  return plain.replace(/\s+/g, " ").trim();
}
