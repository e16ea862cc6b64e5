import type { VNode } from "preact";
import { Pause } from "../../shared/capture/pause";
import { MemorySearch } from "../../shared/trace/search";
import { Icon } from "../../shared/ui/icons";
import type { PanelState } from "../panel";
import { FirstRun, needsSetUp } from "./first-run";
import { Header } from "./header";
import { HistoryOffer } from "./import-history";
import { Notices } from "./notices";
import { ThisSite } from "./this-site";
import { hub, isPaired, type Paired } from "./worker";

export function Popup({ state }: { state: PanelState | undefined }): VNode {
  return (
    <>
      <Header state={state} />
      <main>
        <div class="stack page">
          {state &&
            (isPaired(state) && !needsSetUp(state) ? <Recording {...state} /> : <FirstRun state={state} />)}
        </div>
      </main>
      {state && isPaired(state) && (
        <footer>
          <div class="row bar">
            <a class="button quiet" href="trace.html" target="_blank" rel="noopener" data-action="trace">
              <Icon name="path" />
              View my trace
            </a>
            <a class="button quiet" href="options.html" target="_blank" rel="noopener" data-action="settings">
              <Icon name="sliders" />
              Settings
            </a>
          </div>
        </footer>
      )}
    </>
  );
}

function Recording(state: Paired): VNode {
  const { link, settings } = state;
  const editing = settings && { hub, browser: link.browserId, settings, may: "all" as const };
  return (
    <>
      <Notices state={state} />
      <MemorySearch hub={hub} mayForget autofocus>
        {editing && (
          <div class="card">
            <ThisSite {...editing} />
            <Pause {...editing} />
          </div>
        )}
        {link.status === "online" && <HistoryOffer />}
      </MemorySearch>
    </>
  );
}
