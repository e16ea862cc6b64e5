// Takes from an article's Markdown what only its wording gives away: datelines, credits and teasers.

const LINK = /\[([^\]]*)\]\([^)\s]*\)/g;
const TEASER =
  /^(?:related|read (?:more|also|next)|see (?:more|also)|also (?:read|on)|more(?: \w+){0,3}:?$|more (?:on|from)|don.t miss|trending|most (?:read|popular)|recommended|you (?:may|might) (?:also )?like|up next|watch|lee también|lire aussi|à lire|lesen sie|mehr zum|leggi anche|leia (?:também|mais)|lees ook|читайте также)/i;
const CREDIT =
  /^\(?(?:file )?(?:photo(?:graph)?|image|picture|credit|foto)s?(?: by| credit| copyright| caption|:)|\((?:AP Photo|(?:image|photo|picture|credit): )[^)]*\)$/i;
const DATED = /\d{1,2}:\d\d|\b(?:19|20)\d\d\b|\bago\b|^by /i;
const SHORTEST_PROSE = 80;

function wordsOf(block: string): string {
  return block
    .replace(LINK, "$1")
    .replace(/^[#> -]+|\*+/gm, "")
    .trim();
}

function linkedShare(block: string): number {
  const linked = [...block.matchAll(LINK)].reduce((sum, link) => sum + wordsOf(link[1] as string).length, 0);
  return linked / (wordsOf(block).length || 1);
}

const isHeading = (block: string) => /^#{1,6} /.test(block);
const isStructure = (block: string) => /^(?:```|\||> |- |\d+\. )/.test(block);

function isProse(block: string): boolean {
  const words = wordsOf(block);
  const sentence = /[.!?。！？:…]["'”’)»]?$/.test(words);
  return (
    !isHeading(block) && linkedShare(block) < 0.7 && words.length >= (sentence ? 25 : SHORTEST_PROSE * 2)
  );
}

/** The characters of running text. */
export function proseIn(markdown: string): number {
  const paragraphs = markdown.split("\n").filter((line) => !line.startsWith("|") && isProse(line));
  return paragraphs.reduce(
    (sum, line) => sum + (line.length >= SHORTEST_PROSE / 2 ? wordsOf(line).length : 0),
    0,
  );
}

function blocksOf(markdown: string): string[] {
  return markdown
    .split(/(^```[\s\S]*?^```$)/m)
    .flatMap((part, at) => (at % 2 ? part : part.split("\n\n")))
    .map((block) => block.replace(/^\n+|\s+$/g, ""))
    .filter((block) => /[\p{L}\p{N}]/u.test(block));
}

function withoutTeasers(blocks: string[]): string[] {
  let teasing = false;
  return blocks.filter((block, at) => {
    const words = wordsOf(block);
    if (block.startsWith("```") || block.startsWith("|")) return true;
    const linked = linkedShare(block);
    const announces =
      TEASER.test(words) &&
      (linked > 0.5 || (words.length < 40 && linkedShare(blocks[at + 1] ?? "[x](x)") > 0.4));
    teasing = announces || (teasing && linked > 0.4);
    // A link in capitals, alone in its paragraph, is a banner.
    const shouts = linked > 0.9 && words.length > 20 && /\p{Lu}/u.test(words) && !/\p{Ll}/u.test(words);
    return !teasing && !shouts && !(words.length < 400 && CREDIT.test(words));
  });
}

export function trimmed(markdown: string): string {
  const blocks = withoutTeasers(blocksOf(markdown));
  const isBody = (block: string) => isProse(block) || (isStructure(block) && linkedShare(block) < 0.7);
  const [first, last] = [blocks.findIndex(isBody), blocks.findLastIndex(isBody)];
  const isDebris = (block: string) =>
    linkedShare(block) > 0.7 || DATED.test(wordsOf(block)) || /^https?:\S+$/.test(block);
  const kept = blocks.filter(
    (block, at) => (at >= first && at <= last) || !isDebris(block) || (at > last && isStructure(block)),
  );
  while (kept.length && isHeading(kept.at(-1) as string)) kept.pop();
  return kept.join("\n\n");
}
