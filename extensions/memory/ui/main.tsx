import { render, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { forgetCode } from "../../shared/pairing/by-code";
import { useWorkerState } from "../../shared/ui/worker-port";
import { PANEL_PORT, type PanelState } from "../panel";
import { FullPage, Welcome } from "./full-page";
import { Popup } from "./popup";
import { isPaired, readAgain } from "./worker";
import "./pages.css";

const { surface } = document.documentElement.dataset;
const Surface = surface === "popup" ? Popup : surface === "welcome" ? Welcome : FullPage;

function App(): VNode {
  const state = useWorkerState<PanelState>(PANEL_PORT);
  const paired = !!state && isPaired(state);
  useEffect(readAgain, [state]);
  useEffect(() => {
    if (paired) void forgetCode();
  }, [paired]);
  return <Surface state={state} />;
}

render(<App />, document.body);
