// The pages that fill a tab: the trace, memory, the device's log and the settings.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { JourneyList } from "../../shared/trace/journey-list";
import { MemorySearch } from "../../shared/trace/search";
import { Trace } from "../../shared/trace/trace";
import { Empty } from "../../shared/ui/controls";
import type { PanelState } from "../panel";
import { FirstRun } from "./first-run";
import { Header } from "./header";
import { KeptBack } from "./kept-back";
import { Notices } from "./notices";
import { Settings } from "./settings";
import { hub, isPaired, type Paired } from "./worker";

interface View {
  href: string;
  label: string;
  title: string;
  lede: string;
  Body(state: Paired): VNode;
}

const VIEWS: [View, ...View[]] = [
  {
    href: "trace.html#",
    label: "Trace",
    title: "My trace",
    lede: "What was recorded in the last 7 days, what was removed, and why.",
    Body: OwnTrace,
  },
  {
    href: "trace.html#memory",
    label: "Memory",
    title: "Memory",
    lede: "Every journey of this browser, of any age. Search as you would ask a friend.",
    Body: ({ link }) => (
      <MemorySearch hub={hub} mayForget>
        <JourneyList hub={hub} browser={link.browserId} mayForget />
      </MemorySearch>
    ),
  },
  {
    href: "trace.html#kept-back",
    label: "Kept back",
    title: "Kept back on this device",
    lede: "What this browser did not send, in the last 7 days. This log never leaves the device.",
    Body: KeptBack,
  },
  {
    href: "options.html",
    label: "Settings",
    title: "Settings",
    lede: "What this browser records. Each change is saved at once.",
    Body: Settings,
  },
];

function useView(): View {
  const [, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const page = location.pathname.slice(1);
  return VIEWS.find(({ href }) => href === page || href === page + location.hash) ?? VIEWS[0];
}

export function FullPage({ state }: { state: PanelState | undefined }): VNode {
  const view = useView();
  if (!state || !isPaired(state)) return <Welcome state={state} />;
  return (
    <>
      <Header state={state}>
        <nav aria-label="Pages">
          {VIEWS.map(({ href, label }) => (
            <a key={href} href={href} aria-current={href === view.href ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </Header>
      <main tabIndex={-1}>
        <div class="stack page">
          <Notices state={state} />
          <div>
            <h2 class="title">{view.title}</h2>
            <p class="lede">{view.lede}</p>
          </div>
          <view.Body key={state.link.browserId} {...state} />
        </div>
      </main>
    </>
  );
}

export function Welcome({ state }: { state: PanelState | undefined }): VNode {
  return (
    <>
      <Header state={state} />
      <main>
        <div class="stack page">
          {state && <FirstRun state={state} takesOffer={location.pathname === "/welcome.html"} />}
        </div>
      </main>
    </>
  );
}

function OwnTrace({ link, settings }: Paired): VNode {
  const whenEmpty = settings?.level ? (
    <Empty title="Nothing in the last 7 days">
      Search for something and open a result or two. The journey appears here as you go.
    </Empty>
  ) : (
    <Empty title="Nothing is being recorded">
      <a href="welcome.html">Choose a level</a>, then browse as usual.
    </Empty>
  );
  const browsers = [{ id: link.browserId, name: "This browser" }];
  return <Trace hub={hub} browsers={browsers} mayForget onDevice whenEmpty={whenEmpty} />;
}
