// An override can show "01.24£" as "£42.10", and a stray terminator ends the isolation of a <bdi>.
const INVISIBLE = /\p{Bidi_Control}/gu;
// A paragraph separator ends that isolation too, and a run of blanks pushes the rest out of sight.
const BLANKS = /[\s\p{Cc}\u115f\u1160\u2800\u3164\uffa0]+/gu;
// No script stacks this many marks on one letter.
const TOWER = /(\p{M}{4})\p{M}+/gu;

/** Hostile text, without the characters that change how the rest of it is shown. */
export function legible(text: string): string {
  return text.toWellFormed().replace(INVISIBLE, "").replace(BLANKS, " ").replace(TOWER, "$1").trim();
}
