// Rules match a copy of the text in plain spelling. The copy has the text's length, so that what is found
// in one can be masked in the other.

import spellings from "../../../actors/privacy/rules/spellings.json";

const PLAIN = new Map<string, string>();
for (const [plain, others] of Object.entries(spellings.letters)) {
  for (const other of others) PLAIN.set(other, plain);
}
for (const zero of spellings.zeros) {
  for (let digit = 0; digit < 10; digit++)
    PLAIN.set(String.fromCharCode(zero.charCodeAt(0) + digit), `${digit}`);
}
// The full-width forms of ASCII.
for (let code = 0x21; code < 0x7f; code++)
  PLAIN.set(String.fromCharCode(code + 0xfee0), String.fromCharCode(code));

const OTHER = new RegExp(`[${[...PLAIN.keys()].join("")}]`, "g");

export function plainSpelling(text: string): string {
  return text.replace(OTHER, (letter) => PLAIN.get(letter) ?? letter);
}
