// Which extensions this browser has, as they answer for themselves.

import { useEffect, useRef, useState } from "preact/hooks";
import { EXTENSIONS, type FromConsole, type Kind, type Presence } from "../../shared/pairing/messages";
import { watch } from "../api/live";

export const KINDS = Object.keys(EXTENSIONS) as Kind[];

const ANSWER_MS = 5000;
/** No event says that the person closed the extension's window. */
const WHILE_ASKING_MS = 400;

/** Undefined if the extension is not installed, or may not be asked from this address. */
export function tell(kind: Kind, message: FromConsole): Promise<Presence | undefined> {
  const runtime = (globalThis as { chrome?: Partial<typeof chrome> }).chrome?.runtime;
  if (!runtime?.sendMessage) return Promise.resolve(undefined);
  return Promise.race([
    runtime.sendMessage(EXTENSIONS[kind].id, message).catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, ANSWER_MS)),
  ]);
}

export interface Installed {
  /** Undefined until the first check has ended. */
  found?: Partial<Record<Kind, Presence>>;
  check(): Promise<void>;
}

export function useInstalled(): Installed {
  const [found, setFound] = useState<Installed["found"]>();
  const latest = useRef(0);

  async function check(): Promise<void> {
    const turn = ++latest.current;
    const answers = await Promise.all(
      KINDS.map(async (kind) => [kind, await tell(kind, { type: "presence" })]),
    );
    if (turn === latest.current) setFound(Object.fromEntries(answers));
  }

  useEffect(() => {
    void check();
    addEventListener("focus", check);
    const unwatch = watch(check, ["browsers"]);
    return () => {
      removeEventListener("focus", check);
      unwatch();
    };
  }, []);
  useEffect(() => {
    if (!KINDS.some((kind) => found?.[kind]?.asking)) return;
    const timer = setTimeout(check, WHILE_ASKING_MS);
    return () => clearTimeout(timer);
  }, [found]);
  return { found, check };
}

export const thisBrowserIds = ({ found }: Installed): (string | undefined)[] =>
  KINDS.map((kind) => found?.[kind]?.browserId);
