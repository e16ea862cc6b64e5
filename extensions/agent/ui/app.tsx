import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { forgetCode } from "../../shared/pairing/by-code";
import { Empty, Problem } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import type { PanelState } from "../panel";
import { Activity } from "./activity/activity";
import { Header } from "./header";
import { Notices } from "./notices";
import { OfferedPairing } from "./offered-pairing";
import { Pairing } from "./pairing";
import { Prompts } from "./prompts/prompts";
import { Settings } from "./settings/settings";
import { usePanelState } from "./worker-port";

export type Surface = "popup" | "panel" | "ask" | "pair";
type View = "activity" | "settings";

export function App({ surface }: { surface: Surface }): VNode {
  const state = usePanelState();
  const [chosen, setView] = useState<View>("activity");
  const paired = state !== undefined && state.link.status !== "unpaired";
  const view = paired ? chosen : "activity";
  const roomy = surface === "popup" || surface === "panel";
  useEffect(() => {
    if (paired) void forgetCode();
    else setView("activity");
  }, [paired]);

  return (
    <>
      <Header state={state} />
      <main key={view}>
        <div class="stack page">
          {surface === "pair" && <OfferedPairing />}
          {state && surface !== "pair" && <Prompts state={state} />}
          {state && surface === "ask" && <NothingAsked state={state} />}
          {state && roomy && <Body state={state} view={view} />}
        </div>
      </main>
      {paired && roomy && <Footer surface={surface} view={view} onView={setView} />}
    </>
  );
}

function NothingAsked({ state }: { state: PanelState }): VNode | null {
  if (state.prompts.length > 0) return null;
  return <Empty title="Nothing is waiting for you">You can close this window.</Empty>;
}

function Body({ state, view }: { state: PanelState; view: View }): VNode {
  return (
    <>
      <Notices state={state} />
      {state.link.status === "unpaired" ? (
        <Pairing />
      ) : view === "settings" ? (
        <Settings state={state} hubUrl={state.link.hubUrl} />
      ) : (
        <Activity state={state} />
      )}
    </>
  );
}

function Footer({
  surface,
  view,
  onView,
}: {
  surface: Surface;
  view: View;
  onView(view: View): void;
}): VNode {
  const other = view === "settings" ? "activity" : "settings";
  return (
    <footer>
      <div class="row bar">
        <button type="button" class="button quiet" data-action={other} onClick={() => onView(other)}>
          <Icon name={other === "settings" ? "sliders" : "back"} />
          {other === "settings" ? "Settings" : "Back to activity"}
        </button>
        {surface === "popup" && <OpenSidePanel />}
      </div>
    </footer>
  );
}

function OpenSidePanel(): VNode {
  const [error, setError] = useState<string>();
  async function open(): Promise<void> {
    try {
      const { id = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
      await chrome.sidePanel.open({ windowId: id });
      window.close();
    } catch {
      setError("This window has no side panel. Try from an ordinary window.");
    }
  }
  return (
    <>
      <Problem text={error} />
      <button type="button" class="button quiet" data-action="side-panel" onClick={open}>
        <Icon name="panel" />
        Open side panel
      </button>
    </>
  );
}
