import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../../shared/ui/controls";
import { Icon, type IconName } from "../../shared/ui/icons";
import { openAssistant, openPanel } from "../open-panel";

export type View = "assistant" | "activity" | "settings";

const VIEWS: [View, IconName, string][] = [
  ["assistant", "chat", "Assistant"],
  ["activity", "agent", "Activity"],
  ["settings", "sliders", "Settings"],
];

interface FooterProps {
  inPopup: boolean;
  view: View;
  onView(view: View): void;
}

export function Footer({ inPopup, view, onView }: FooterProps): VNode {
  const other = view === "settings" ? "activity" : "settings";
  return (
    <footer>
      <div class="row bar">
        {VIEWS.filter(([name]) => !inPopup || name === other).map(([name, icon, label]) => (
          <button
            key={inPopup || name}
            type="button"
            class="button quiet"
            data-action={name}
            aria-current={name === view || undefined}
            onClick={() => onView(name)}
          >
            <Icon name={icon} />
            {label}
          </button>
        ))}
        {inPopup && <PanelButtons />}
      </div>
    </footer>
  );
}

function PanelButtons(): VNode {
  const [error, setError] = useState<string>();
  // Known beforehand, since Firefox opens its sidebar only within the click itself.
  const [front, setFront] = useState<chrome.tabs.Tab>();
  useEffect(
    () => void chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => setFront(tab)),
    [],
  );
  const opening = (open: (tab: chrome.tabs.Tab) => Promise<unknown>) => ({
    type: "button" as const,
    class: "button quiet",
    disabled: !front,
    onClick: () =>
      front &&
      open(front).then(
        () => window.close(),
        () => setError("This window has no side panel. Try from an ordinary window."),
      ),
  });
  return (
    <>
      <Problem text={error} />
      <button {...opening(openAssistant)} data-action="assistant">
        <Icon name="chat" />
        Assistant
      </button>
      <button {...opening((tab) => openPanel(tab.windowId, tab.id))} data-action="side-panel">
        <Icon name="panel" />
        Side panel
      </button>
    </>
  );
}
