// browser_diagnostics.

import { isFirefox } from "../../../shared/platform";
import { redactUrl } from "../../../shared/privacy/redaction";
import type { Data } from "../../../shared/wire";
import { isWeb, ruleOnSite } from "../policy";
import type { DebuggerEvent } from "../tab/session";
import type { TabView } from "../tab/tab-view";
import { takeControls } from "./on-tab";

const MOST = 15;
const ROOM = 4000;

/** The newest items that fit the room. */
function newest<T>(items: T[]): T[] {
  const first = items.findIndex((_, at) => JSON.stringify(items.slice(at)).length <= ROOM);
  return items.slice(first);
}

function errorIn({ method, params }: DebuggerEvent): { text: string; context?: number } | undefined {
  if (method === "Runtime.exceptionThrown") {
    const { exception, text, executionContextId } = params.exceptionDetails;
    return { text: exception?.description ?? String(exception?.value ?? text), context: executionContextId };
  }
  if (method !== "Runtime.consoleAPICalled" || (params.type !== "error" && params.type !== "assert"))
    return undefined;
  return {
    text: params.args.map((arg) => String(arg.value ?? arg.description)).join(" "),
    context: params.executionContextId,
  };
}

export async function diagnostics(view: TabView): Promise<Data> {
  const { tab, call } = view;
  const top = await view.top();
  await takeControls(view);
  const open = (url: string) => isWeb(url) && ruleOnSite(call.rules, url).verdict === "allow";
  const readable = new Set<number | undefined>();
  const errors: string[] = [];
  const hear = (event: DebuggerEvent) => {
    if (event.method === "Runtime.executionContextCreated") {
      const { id, origin } = event.params.context;
      if (open(origin)) readable.add(id);
    }
    const error = errorIn(event);
    if (error && readable.has(error.context)) errors.push(error.text.slice(0, 2000));
  };
  // Enabling replays what the page has logged. It is not left on, since pages can tell.
  tab.listeners.add(hear);
  await view
    .wait(tab.session.send("Runtime.enable").then(() => tab.session.send("Runtime.disable")))
    .finally(() => tab.listeners.delete(hear));
  const masked = await view.ask(top, "mask", [...new Set(errors)].slice(-MOST));
  const failed = tab.traffic.failures.filter(({ url }) => open(url)).slice(-MOST);
  return {
    consoleErrors: newest(masked.map((text) => text.slice(0, 300))),
    note: isFirefox ? "Firefox shows extensions no console errors." : undefined,
    failedRequests: newest(
      failed.map(({ method, url, status, error }) => ({
        method,
        url: redactUrl(url).slice(0, 200),
        status,
        error,
      })),
    ),
  };
}
