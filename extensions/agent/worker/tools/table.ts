import type { Data, Tool, ToolArguments } from "../../../shared/wire";
import type { Call } from "../call";
import { confirmNotHappened } from "../effects/review";
import { findElement, observePage, readPage, verifyResult, waitFor } from "../looking/tools";
import { Refusal } from "../refusal";
import { fetchFromTab } from "../sites/fetch";
import type { TabView } from "../tab/tab-view";
import { diagnostics } from "./diagnostics";
import { handleDialog } from "./dialog";
import { drag } from "./drag";
import { importFile } from "./import";
import { fill, pressKey } from "./keyboard";
import { navigate } from "./navigate";
import { looking } from "./on-tab";
import { askUser, requestTab } from "./person";
import { click, hover } from "./pointer";
import { screenshot } from "./screenshot";
import { scroll } from "./scroll";
import { selectOption } from "./select";
import { tabs } from "./tabs";
import { upload } from "./upload";

/** A look whose answer is a verdict on the page. */
function judging<A>(look: (view: TabView, args: A) => Promise<Data>) {
  return async (view: TabView, args: A): Promise<Data> => {
    try {
      const data = await look(view, args);
      view.call.verification = "passed";
      return data;
    } catch (error) {
      if (error instanceof Refusal && error.code === "VERIFICATION_FAILED") {
        await view.top();
        view.call.verification = "failed";
        view.call.data.actual = error.details?.actual;
      }
      throw error;
    }
  };
}

export const TOOLS: { [T in Tool]: (call: Call, args: ToolArguments[T]) => Promise<void> } = {
  browser_observe_page: looking("look at the page", observePage),
  browser_read_page: looking("read the page", readPage),
  browser_find_element: looking("search the page", findElement),
  browser_wait_for: looking("watch the page", judging(waitFor)),
  browser_verify_result: looking("check the page", judging(verifyResult)),
  browser_screenshot: looking("take a picture of the page", screenshot),
  browser_diagnostics: looking("read the page's errors", diagnostics),
  browser_tabs: tabs,
  browser_navigate: navigate,
  browser_click: click,
  browser_hover: hover,
  browser_fill: fill,
  browser_press_key: pressKey,
  browser_select_option: selectOption,
  browser_scroll: scroll,
  browser_drag: drag,
  browser_handle_dialog: handleDialog,
  browser_upload: upload,
  browser_import: importFile,
  browser_request_tab: requestTab,
  browser_ask_user: askUser,
  browser_resolve_effect: confirmNotHappened,
  domain_fetch: fetchFromTab,
};
