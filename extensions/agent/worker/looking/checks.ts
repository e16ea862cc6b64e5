// browser_wait_for and browser_verify_result. Both see redacted, visible content only.

import type { Data, VerifyResult, WaitFor } from "../../../shared/wire";
import type { Inspection } from "../../page/looking/describe";
import { fold } from "../../page/looking/fold";
import { Refusal } from "../refusal";
import type { Frame, View } from "../view";
import { inFrame, inTop, MOST_FRAMES } from "./frames";
import { refFor } from "./render";
import { type Match, search, searchWell } from "./search";
import { checkTarget, pointedAt, resolveTarget, staleRef, type Target } from "./target";
import { until } from "./waiting";
import { fitted } from "./wording";

const LONGEST_ACTUAL = 4000;
const STATES = ["checked", "unchecked", "selected", "enabled", "disabled"];
/** The end of loading is the worker's news, and no stir of the page's. */
const READY_QUIET_MS = 15;

function needed(value: string | undefined, argument: string, purpose: string): string {
  if (!value?.trim()) throw new Refusal("INVALID_ARGUMENT", `${argument} is needed for ${purpose}.`);
  return value;
}

/** A part of the address, where `*` stands for anything. */
export function urlMatches(url: string, wanted: string): boolean {
  const holds = (address: string) => {
    let at = 0;
    return wanted.split("*").every((part) => {
      const found = address.indexOf(part, at);
      at = found + part.length;
      return found >= 0;
    });
  };
  try {
    return holds(url) || holds(decodeURI(url));
  } catch {
    return false;
  }
}

async function findText(
  view: View,
  frame: Frame,
  text: string,
  watched: Frame[],
): Promise<{ excerpt: string | null; opening: string }> {
  const own = await view.ask(frame, "searchText", text);
  if (own.excerpt !== null) return own;
  const inner = await Promise.all(
    own.frames.slice(0, MOST_FRAMES).map((id) =>
      inFrame(view, frame, id, (child) => {
        watched.push(child);
        return findText(view, child, text, watched);
      }),
    ),
  );
  return (
    inner.flatMap((read) => ("value" in read && read.value.excerpt !== null ? [read.value] : []))[0] ?? own
  );
}

export async function hasText(view: View, text: string): Promise<boolean> {
  return (await inTop(view, (top) => findText(view, top, text, []))).excerpt !== null;
}

const hasTarget = ({ elementRef, locator }: Target) => typeof elementRef === "number" || Boolean(locator);

/** The target's visible elements. */
async function shown(
  view: View,
  top: Frame,
  target: Target,
  watched: Frame[],
  first: boolean,
): Promise<Match[]> {
  if (typeof target.elementRef !== "number") {
    const found = await (first ? searchWell : search)(view, top, target.locator ?? {}, watched);
    // The lowest quality is a hidden file input's.
    return found.quality > 1 ? found.matches : [];
  }
  const match = await pointedAt(view, target.elementRef);
  if (match?.frame.parent) watched.push(match.frame);
  return match && (await view.ask(match.frame, "inspect", match.element))?.visible ? [match] : [];
}

function probeFor(view: View, args: WaitFor): (top: Frame, watched: Frame[]) => Promise<Data | null> {
  const { condition } = args;
  if (condition === "ready") {
    return async (top) => (!view.loading() && (await view.ask(top, "isComplete")) ? {} : null);
  }
  if (condition === "url") {
    const url = needed(args.url ?? args.text, "url", "the condition url");
    return async (top) => (urlMatches(await view.ask(top, "address"), url) ? {} : null);
  }
  if (condition === "text" && !hasTarget(args)) {
    const text = needed(args.text, "text", "the condition text");
    return async (top, watched) => ((await findText(view, top, text, watched)).excerpt === null ? null : {});
  }
  const target = !hasTarget(args) && args.text ? { locator: { text: args.text } } : args;
  const text = condition === "text" ? fold(needed(args.text, "text", "the condition text")) : "";
  checkTarget(target);
  if (typeof args.elementRef === "number" && !view.refs.pointerOf(args.elementRef))
    throw staleRef(args.elementRef);
  let round = 0;
  return async (top, watched) => {
    const matches = await shown(view, top, target, watched, round++ % 8 === 0);
    if (condition === "element_gone") return matches.length ? null : {};
    for (const { frame, element } of matches.slice(0, 20)) {
      if (text && !fold((await view.ask(frame, "inspect", element))?.text ?? "").includes(text)) continue;
      return matches.length > 1 && !text
        ? { matches: matches.length }
        : { elementRef: refFor(view, frame, element) };
    }
    return null;
  };
}

export async function waitFor(view: View, args: WaitFor): Promise<Data> {
  const quietMs = args.condition === "ready" || args.condition === "url" ? READY_QUIET_MS : undefined;
  const data = await until(view, Number.POSITIVE_INFINITY, probeFor(view, args), quietMs);
  if (data) return data;
  const message = `The condition ${args.condition} did not come true in time. Look at the page, or wait again.`;
  throw new Refusal("TIMEOUT", message, undefined, true);
}

interface Finding {
  holds: boolean;
  actual: string;
  why?: string;
}

async function inspected(view: View, target: Target): Promise<Inspection> {
  const { frame, element, ref } = await resolveTarget(view, target);
  const inspection = await view.ask(frame, "inspect", element);
  if (!inspection) throw staleRef(ref);
  if (!inspection.visible)
    throw new Refusal("ELEMENT_NOT_INTERACTABLE", "The element is hidden, so it cannot be read.");
  return inspection;
}

async function checkValue(view: View, args: VerifyResult): Promise<Finding> {
  const { value, alsoValue, secret } = await inspected(view, args);
  const expected = (args.expected ?? "").replaceAll("\r\n", "\n");
  if (secret && value)
    return {
      holds: false,
      actual: value,
      why: "The field is filled, but a secret's value cannot be checked.",
    };
  return { holds: value.trim() === expected.trim() || alsoValue.includes(expected), actual: value };
}

async function checkState(view: View, args: VerifyResult): Promise<Finding> {
  const expected = fold(args.expected ?? "");
  if (!STATES.includes(expected))
    throw new Refusal("INVALID_ARGUMENT", `expected must be one of ${STATES.join(", ")}.`);
  const { states } = await inspected(view, args);
  const holds = states.includes(expected) || (expected === "selected" && states.includes("checked"));
  const ofKind = states.filter((state) => state.endsWith("abled") === expected.endsWith("abled"));
  return { holds, actual: holds ? expected : ofKind.join(", ") || "not selected" };
}

async function find(view: View, top: Frame, args: VerifyResult): Promise<Finding> {
  if (args.check === "value") return checkValue(view, args);
  if (args.check === "element_state") return checkState(view, args);
  if (args.check === "element") {
    const target = !hasTarget(args) && args.expected ? { locator: { text: args.expected } } : args;
    checkTarget(target);
    const visible = (await shown(view, top, target, [], true)).length > 0;
    const absent = hasTarget(args) && /^(?:absent|gone|hidden|false)$/i.test(args.expected ?? "");
    return { holds: visible !== absent, actual: visible ? "visible" : "absent" };
  }
  const expected = needed(args.expected, "expected", `the check ${args.check}`);
  if (args.check === "url") {
    const actual = await view.ask(top, "address");
    return { holds: urlMatches(actual, expected), actual };
  }
  if (hasTarget(args)) {
    const { text } = await inspected(view, args);
    return { holds: fold(text).includes(fold(expected)), actual: text };
  }
  const { excerpt, opening } = await findText(view, top, expected, []);
  return { holds: excerpt !== null, actual: excerpt ?? opening };
}

export async function verifyResult(view: View, args: VerifyResult): Promise<Data> {
  const finding = await inTop(view, (top) => find(view, top, args));
  const part = fitted(finding.actual, LONGEST_ACTUAL);
  const actual = part.length < finding.actual.length ? `${part}…` : part;
  if (finding.holds) return { actual };
  const message = finding.why ?? `The check ${args.check} did not hold. details.actual has what is there.`;
  throw new Refusal("VERIFICATION_FAILED", message, { actual });
}
