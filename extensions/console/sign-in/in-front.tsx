// Another site can open one of these pages, or uncover it, just under a click that was meant for itself.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ARM_MS } from "../../shared/ui/arming";

/** Whether the page has been in front for a moment. Undefined just after loading: show nothing to press. */
export function useInFront(): boolean | undefined {
  const [inFront, setInFront] = useState<boolean>();
  useEffect(() => {
    let timer = setTimeout(setInFront, ARM_MS - performance.now(), true);
    function uncovered(): void {
      setInFront((before) => before && false);
      clearTimeout(timer);
      timer = setTimeout(setInFront, ARM_MS, true);
    }
    addEventListener("focus", uncovered);
    document.addEventListener("visibilitychange", uncovered);
    return () => {
      clearTimeout(timer);
      removeEventListener("focus", uncovered);
      document.removeEventListener("visibilitychange", uncovered);
    };
  }, []);
  return inFront;
}

export function GrantButton(props: {
  inFront: boolean;
  children: ComponentChildren;
  onPress(): void;
}): VNode {
  return (
    <button
      type="button"
      class="button primary"
      data-action="allow"
      aria-disabled={!props.inFront}
      onClick={({ detail }) => props.inFront && detail < 2 && props.onPress()}
    >
      {props.children}
    </button>
  );
}
