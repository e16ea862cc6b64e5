// One yes covers a batch's medium steps, so the question tells of each: by the page's own name for its
// element, not the agent's, and with the text that it types.

import { redactAfter, redactUrl } from "../../shared/privacy/redaction";
import type { Fill, LaterStep, Navigate, PressKey, SelectOption } from "../../shared/wire";
import { quoted, shownText } from "./acting/approach";
import type { Call } from "./call";
import { search } from "./looking/search";
import { pointedAt } from "./looking/target";
import { ownedTab } from "./ownership";
import { ignore } from "./signal";
import { TabView } from "./tab/tab-view";

type Arguments = Partial<Fill & Navigate & PressKey & SelectOption>;

/** The step's element, if it is on the page already. */
async function present(view: TabView, { elementRef, locator, tabId = view.tabId }: Arguments) {
  if (tabId !== view.tabId) return undefined;
  const byRef = elementRef === undefined ? null : await pointedAt(view, elementRef);
  const [match, ...others] = locator ? (await search(view, await view.top(), locator)).matches : [byRef];
  if (!match || others.length > 0) return undefined;
  const [description] = await view.ask(match.frame, "describe", [match.element]);
  const inspection = await view.ask(match.frame, "inspect", match.element);
  return description && inspection ? { name: quoted(description), secret: inspection.secret } : undefined;
}

/** An element that is still to come. Without a name, nothing shows that its text is no secret. */
function expected({ locator, value = "" }: Arguments): { name: string; secret: boolean } {
  const name = locator?.name ?? locator?.label ?? locator?.placeholder ?? locator?.text;
  if (!name) return { name: "an element still to come", secret: true };
  return { name: `what matches ${quoted({ name, role: "" })}`, secret: redactAfter(name, value) !== value };
}

async function inWords(view: TabView | undefined, { tool, arguments: given }: LaterStep): Promise<string> {
  const args = given as Arguments;
  const verb = tool.replace("browser_", "").replaceAll("_", " ");
  if (args.url) return `${verb} to ${redactUrl(args.url).slice(0, 100)}`;
  const key = args.key && args.key.length > 1 ? args.key : "a key";
  if (args.elementRef === undefined && !args.locator) return args.key ? `press ${key}` : verb;
  const { name, secret } = (view && (await present(view, args).catch(ignore))) ?? expected(args);
  const options = args.options?.join(", ") ?? args.option;
  if (args.value !== undefined)
    return `type ${shownText(args.value, secret)} into ${name}${args.submit ? " and submit" : ""}`;
  if (options !== undefined) return `choose ${shownText(options, false)} in ${name}`;
  return args.key ? `press ${key} in ${name}` : `${verb} ${name}`;
}

export async function laterInWords(call: Call, steps: LaterStep[]): Promise<string> {
  const tab = call.tabId === undefined ? undefined : ownedTab(call.tabId);
  const view = tab && new TabView(call, tab);
  return (await Promise.all(steps.map((step) => inWords(view, step)))).join(", ");
}
