// One extension in this browser: whether it is installed and paired, and the next thing to do.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { BrowserListing, Health, PairingCode } from "../../shared/api.generated";
import { EXTENSIONS, type Kind } from "../../shared/pairing/messages";
import { useAttempt } from "../../shared/ui/attempt";
import { Badge, Message, Problem, type Tone } from "../../shared/ui/controls";
import { Icon } from "../../shared/ui/icons";
import { usePlace } from "../api/context";
import { useResource } from "../api/resource";
import { type Installed, tell, thisBrowserIds } from "./presence";
import { deviceName, type Situation, situationOf } from "./situation";

const BADGES: Record<Situation, [string, Tone]> = {
  missing: ["Not installed", "plain"],
  too_old: ["Too old", "caution"],
  too_new: ["Too new", "caution"],
  asking: ["Waiting for you", "caution"],
  unpaired: ["Installed", "plain"],
  elsewhere: ["Paired with another hub", "caution"],
  unlisted: ["Paired for someone else", "caution"],
  no_site_access: ["No site access", "caution"],
  paired: ["Paired", "good"],
};

const ADVICE: Partial<Record<Situation, string>> = {
  too_old:
    "It is too old for this hub. Unzip the new one over its folder, then press Reload on `chrome://extensions`. It stays paired.",
  too_new:
    "It is newer than this hub. Upgrade Pillion and start it again, or load this hub's own zip instead.",
  asking: "Confirm in the window that the extension has opened. It shows this hub's address.",
  elsewhere: "It holds another hub's token. Pairing it here disconnects it from that hub.",
  unlisted:
    "It is paired with this hub, but is not among the browsers below. Pairing it again moves it here.",
};

const SITE_ACCESS: Record<Kind, string> = {
  agent:
    "Site access was declined, so agents cannot read a page. Pair again, and choose Allow when the browser asks.",
  memory:
    "Site access is withheld, so nothing is recorded. On `chrome://extensions`, open its Details, and allow it on all sites.",
};

const PURPOSES: Record<Kind, string> = {
  agent: "Lets your AI agents work in this browser, by your rules.",
  memory: "Remembers what you were trying to do, for you and your agents.",
};

export interface SetupProps {
  kind: Kind;
  installed: Installed;
  browsers: BrowserListing[];
}

export function useSituation({ kind, installed: { found }, browsers }: SetupProps): Situation | undefined {
  const wire = useResource<Health>("/v1/health", []).data?.wire;
  if (!found || wire === undefined) return undefined;
  const listed = browsers.some(({ id, extensions }) => id === found[kind]?.browserId && extensions[kind]);
  return situationOf(found[kind], wire, listed);
}

export function ExtensionCard(props: SetupProps): VNode {
  const { kind } = props;
  const situation = useSituation(props);
  return (
    <div class="card extension" data-extension={kind} data-situation={situation}>
      <div class="row">
        <span class={`tile tone-${situation === "paired" ? "good" : "plain"}`}>
          <Icon name={kind === "agent" ? "agent" : "path"} />
        </span>
        <div class="grow">
          <div class="row-title" role="status">
            <h3 class="strong">{EXTENSIONS[kind].name}</h3>
            {situation && <Badge tone={BADGES[situation][1]}>{BADGES[situation][0]}</Badge>}
          </div>
          <p class="hint">{PURPOSES[kind]}</p>
        </div>
      </div>
      {situation && <NextStep {...props} situation={situation} />}
    </div>
  );
}

export function NextStep({
  kind,
  installed,
  browsers,
  situation,
  children,
}: SetupProps & {
  situation: Situation /** More buttons, while it is not installed. */;
  children?: ComponentChildren;
}): VNode | null {
  const { api } = usePlace();
  const { run, busy, error } = useAttempt();
  const [offered, setOffered] = useState(false);

  async function pair(): Promise<void> {
    const { code } = await api.request<PairingCode>("POST", "/v1/pairing/codes");
    const known = browsers.find(({ id }) => thisBrowserIds(installed).includes(id));
    const answer = await tell(kind, {
      type: "offer",
      code,
      name: known?.name ?? deviceName(navigator.userAgent),
    });
    await installed.check();
    if (!answer?.asking)
      throw new Error(answer?.problem ?? "The extension did not answer. Try again, or pair by code.");
    setOffered(true);
  }

  if (situation === "paired" && offered) setOffered(false);
  if (situation === "missing") return <Install kind={kind}>{children}</Install>;
  const problem = situation === "paired" ? installed.found?.[kind]?.problem : undefined;
  const declined = offered && situation === "unpaired" && "It was not confirmed, so nothing was paired.";
  const blind = situation === "no_site_access";
  const advice = blind ? SITE_ACCESS[kind] : (ADVICE[situation] ?? (problem || declined));
  const pairable = ["unpaired", "elsewhere", "unlisted"].includes(situation) || (blind && kind === "agent");
  if (!advice && !pairable) return null;
  return (
    <div class="stack next-step">
      <p role="status">
        {advice ? (
          <Message text={advice} />
        ) : (
          "It is installed. You confirm the pairing in a window of its own."
        )}
      </p>
      {pairable && (
        <button
          type="button"
          class="button primary"
          data-action="pair"
          aria-disabled={busy}
          onClick={() => run(pair)}
        >
          Pair {EXTENSIONS[kind].name} {blind && "again"}
        </button>
      )}
      {(situation === "too_old" || situation === "too_new") && <Download kind={kind} />}
      <Problem text={error} />
    </div>
  );
}

export function Download({ kind, look = "" }: { kind: Kind; look?: string }): VNode {
  return (
    <a class={`button ${look}`} href={`/v1/extensions/${kind}.zip`} download>
      <Icon name="download" />
      Download {EXTENSIONS[kind].name}
    </a>
  );
}

function Install({ kind, children }: { kind: Kind; children: ComponentChildren }): VNode {
  return (
    <div class="stack next-step">
      <ol class="numbered">
        <li>Download the zip, and unzip it into a folder that you will keep.</li>
        <li>
          Open <code>chrome://extensions</code>, and switch on Developer mode.
        </li>
        <li>Press Load unpacked, choose that folder, and come back here.</li>
      </ol>
      <div class="buttons">
        <Download kind={kind} look="primary" />
        {children}
      </div>
      {location.hostname !== "localhost" && (
        <p class="hint">
          Installed already? This page sees only a copy that was downloaded from it. Pair any other by code.
        </p>
      )}
    </div>
  );
}

export function CheckAgain({ installed }: { installed: Installed }): VNode {
  const { run, busy } = useAttempt();
  const [said, say] = useState("");
  async function check(): Promise<void> {
    await installed.check();
    say(`Checked at ${new Date().toLocaleTimeString()}`);
  }
  return (
    <>
      <button type="button" class="button" aria-disabled={busy} onClick={() => run(check)}>
        Check again
      </button>
      <span class="hint checked" role="status">
        {said}
      </span>
    </>
  );
}
