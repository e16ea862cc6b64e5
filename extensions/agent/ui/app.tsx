import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { forgetCode } from "../../shared/pairing/by-code";
import { Empty } from "../../shared/ui/controls";
import type { PanelState } from "../panel";
import { Activity } from "./activity/activity";
import { Assistant } from "./assistant/assistant";
import { useSeat } from "./assistant/seat";
import { SignIn } from "./assistant/sign-in";
import { Footer, type View } from "./footer";
import { Header } from "./header";
import { Notices } from "./notices";
import { OfferedPairing } from "./offered-pairing";
import { Pairing } from "./pairing";
import { Prompts } from "./prompts/prompts";
import { Settings } from "./settings/settings";
import { usePanelState } from "./worker-port";

export type Surface = "popup" | "panel" | "ask" | "pair";

export function App({ surface }: { surface: Surface }): VNode {
  const state = usePanelState();
  const [chosen, setView] = useState<View>();
  const conversation = useSeat(surface === "panel", state, () => setView("assistant"));
  const paired = state !== undefined && state.link.status !== "unpaired";
  const view = paired ? (chosen ?? (conversation ? "assistant" : "activity")) : "activity";
  const roomy = surface === "popup" || surface === "panel";
  useEffect(() => {
    if (paired) void forgetCode();
    else if (state) setView(undefined);
  }, [paired]);

  return (
    <>
      <Header state={state} />
      <main key={view}>
        {state && conversation && view === "assistant" ? (
          <Assistant state={state} conversation={conversation} />
        ) : (
          <div class="stack page">
            {surface === "pair" && <OfferedPairing />}
            {state && surface !== "pair" && <Prompts state={state} />}
            {state && surface === "ask" && <NothingAsked state={state} />}
            {state && roomy && <Body state={state} view={view} />}
          </div>
        )}
      </main>
      {paired && roomy && <Footer inPopup={surface === "popup"} view={view} onView={setView} />}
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
      ) : view === "assistant" ? (
        <SignIn />
      ) : (
        <Activity state={state} />
      )}
    </>
  );
}
