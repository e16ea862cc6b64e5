// The browser's optional permissions. A request must come straight from a click.

import { useEffect, useState } from "preact/hooks";

export type Optional = "downloads" | "bookmarks" | "history";

const DECLINED = "The browser's permission was declined. Try again, and choose Allow when it asks.";

export async function request(permissions: chrome.permissions.Permissions): Promise<void> {
  if (!(await chrome.permissions.request(permissions))) throw new Error(DECLINED);
}

/** Gives a permission back once it is not needed. */
export async function permit(permission: Optional, on: boolean): Promise<void> {
  if (on) await request({ permissions: [permission] });
  else await chrome.permissions.remove({ permissions: [permission] });
}

/** Undefined until it is known. */
export function useGranted(): string[] | undefined {
  const [granted, setGranted] = useState<string[]>();
  useEffect(() => {
    const read = (): void =>
      void chrome.permissions.getAll().then((all) => setGranted(all.permissions ?? []));
    const changes = [chrome.permissions.onAdded, chrome.permissions.onRemoved];
    for (const event of changes) event.addListener(read);
    read();
    return () => {
      for (const event of changes) event.removeListener(read);
    };
  }, []);
  return granted;
}
