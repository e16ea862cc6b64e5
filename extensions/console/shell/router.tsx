// Addresses within the console. Paths here leave out the "/console" in front.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

const BASE = "/console";

export interface Address {
  /** For /console/agents/tasks/t_1: ["agents", "tasks", "t_1"]. */
  segments: string[];
  query: URLSearchParams;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function current(): Address {
  const segments = location.pathname.slice(BASE.length).split("/").filter(Boolean).map(decoded);
  return { segments, query: new URLSearchParams(location.search) };
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", BASE + to);
  if (!replace) scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function useAddress(): Address {
  const [, setHref] = useState(location.href);
  useEffect(() => {
    const moved = (): void => setHref(location.href);
    moved();
    addEventListener("popstate", moved);
    return () => removeEventListener("popstate", moved);
  }, []);
  return current();
}

interface LinkProps {
  to: string;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}

export function Link({ to, current: isCurrent, ...rest }: LinkProps): VNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a {...rest} href={BASE + to} aria-current={isCurrent ? "page" : undefined} onClick={follow} />;
}
