// Who is signed in. It is read again whenever that, or what they may reach, can have changed.

import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Session } from "../../shared/api.generated";
import { ApiError } from "../../shared/http";
import { request, signIn } from "./client";
import { watch } from "./live";

export interface Standing {
  /** Null for nobody; undefined until the hub has answered. */
  session?: Session | null;
  /** Why the hub could not say. */
  error?: string;
}

const TOPICS = ["members", "collections", "projects", "organisations", "passkeys"];

export const recheckSession = (): boolean => signIn.dispatchEvent(new Event("doubt"));

export function useStanding(): Standing {
  const [standing, setStanding] = useState<Standing>({});
  useEffect(() => {
    let latest = 0;
    async function read(): Promise<void> {
      const turn = ++latest;
      const next = await request<Session>("GET", "/v1/session").then(
        (session): Standing => ({ session }),
        (error: Error): Standing =>
          error instanceof ApiError && error.status === 401 ? { session: null } : { error: error.message },
      );
      if (turn === latest) setStanding((old) => ({ session: old.session, ...next }));
    }
    void read();
    // The person may have signed in or out in another tab.
    addEventListener("focus", read);
    signIn.addEventListener("doubt", read);
    const unwatch = watch(read, TOPICS);
    return () => {
      removeEventListener("focus", read);
      signIn.removeEventListener("doubt", read);
      unwatch();
    };
  }, []);
  return standing;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("Only a page inside the shell has a session.");
  return session;
}

export const leads = ({ member }: Session): boolean => member.role === "owner" || member.role === "admin";
