// A name for a control that has none, from what its author called it in code.

import { redactUrl } from "../../../shared/privacy/redaction";
import { type Box, eachBox } from "./box";
import { attribute, selectAll } from "./dom";
import { redact, withoutEchoes } from "./masking";

const NOISE = new Set(
  `icon icons ico btn button fa fas far fab fal solid regular light bi mdi glyphicon material svg img image images
  js ui css sc mui root base link lucide feather outline outlined sm md lg xs xl small large medium primary secondary
  default active wrapper container inner flex inline block items center justify text rounded pointer cursor hover
  focus focused hovered selected open relative absolute full none png jpg jpeg gif webp index html php form control input
  only corner all state`.split(/\s+/),
);
const ICON_CLASS = /(?:^|\s)(?:[\w-]*icon|fa|bi|mdi|lucide|feather)[-_]+[a-z][\w-]*/gi;
/** Plain boxes too, but their colour only tells of hover and focus. */
const GRIP = /\b(?:handle|thumb|knob)\b/;
const WAY = /[a-z][-_]+(up|down|prev|previous|next)(?:\s|$)/;

function wordsIn(code: string | null | undefined): string {
  if (!code) return "";
  const words = redact(code.slice(0, 300))
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_.#/:-]+/)
    .filter((word) => /^[a-z]{2,20}$/.test(word) && /[aeiouy]/.test(word) && !NOISE.has(word));
  return [...new Set(words)].slice(0, 3).join(" ");
}

function fileName(address: string | null | undefined): string {
  if (!address || /^(?:data|blob|javascript):/.test(address)) return "";
  const path = withoutEchoes(redactUrl(address)).replace(/[?#].*/, "");
  const name = path
    .split("/")
    .findLast(Boolean)
    ?.replace(/^www\./, "");
  return wordsIn(name) || (/^([a-z\d]{1,2})\.\w+$/i.exec(name ?? "")?.[1] ?? "");
}

function pictureHint({ element, tag, style }: Box): string {
  const use = tag === "svg" ? selectAll(element, "use")[0] : undefined;
  const symbol = use && (attribute(use, "href") ?? attribute(use, "xlink:href"));
  return (
    wordsIn(attribute(element, "data-icon") ?? attribute(element, "data-testid")) ||
    wordsIn(attribute(element, "class")?.match(ICON_CLASS)?.join(" ")) ||
    wordsIn(symbol?.split("#")[1]) ||
    fileName(attribute(element, "src")) ||
    fileName(/url\("([^"]*)"/.exec(style.content + style.backgroundImage)?.[1])
  );
}

export function hintOf(box: Box): string {
  const { element, tag } = box;
  if (element instanceof SVGGeometryElement) return `${tag} ${wordsIn(attribute(element, "fill"))}`.trim();
  let hint = "";
  eachBox(box, (inner) => {
    hint ||= pictureHint(inner);
    return !hint;
  });
  // A swatch is nothing but its colour.
  const swatch = !hint && !box.children.length && !box.role && box.style.backgroundColor.startsWith("rgb(");
  const called = swatch ? wordsIn(attribute(element, "id") ?? attribute(element, "class")) : "";
  if (swatch && !GRIP.test(called)) return `${called} ${box.style.backgroundColor}`.trim();
  // An icon font that has not loaded leaves its element without a size.
  hint ||= wordsIn(
    selectAll(element, "[class]")
      .map((icon) => attribute(icon, "class")?.match(ICON_CLASS)?.join(" "))
      .join(" "),
  );
  // Arrows that come in pairs often share one icon.
  const way = WAY.exec(attribute(element, "class") ?? "")?.[1];
  if (hint && way && !hint.split(" ").includes(way)) hint += ` ${way}`;
  return (
    hint ||
    wordsIn(attribute(element, "id")) ||
    wordsIn(attribute(element, "name")) ||
    fileName(attribute(element, "href")) ||
    wordsIn(attribute(element, "class")) ||
    redact(/^[a-z][\w-]{1,15}$/i.exec(attribute(element, "id") ?? "")?.[0] ?? "")
  );
}
