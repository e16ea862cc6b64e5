// Buttons that take no keystroke or click that was meant for something else.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Arming } from "./arming";

const WATCH_MS = 50;

interface ButtonProps {
  class?: string;
  "aria-label"?: string;
  "data-action"?: string;
  "data-decision"?: string;
  children: ComponentChildren;
  onPress(): void;
}

let pointerEnteredAt = Infinity;
document.documentElement.addEventListener("pointerenter", (event) => {
  if (event.isTrusted) pointerEnteredAt = performance.now();
});
document.documentElement.addEventListener("pointerleave", () => {
  pointerEnteredAt = Infinity;
});

function ignoreHeldKey(event: KeyboardEvent): void {
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
}

/** Takes only the person's own input, and not the second half of a double click. */
export function TrustedButton({ onPress, class: look = "", ...rest }: ButtonProps): VNode {
  return (
    <button
      {...rest}
      type="button"
      class={`button ${look}`}
      onKeyDown={ignoreHeldKey}
      onClick={(event) => event.isTrusted && event.detail < 2 && onPress()}
    />
  );
}

function placeOf(button: HTMLElement | null): string | undefined {
  if (!button || document.hidden) return undefined;
  const { x, y, width, height } = button.getBoundingClientRect();
  if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return undefined;
  return [screenX + x, screenY + y, width, height].map(Math.round).join();
}

/** For what grants something: it works once it has been in sight, at one place, for a moment. */
export function ArmedButton({ onPress, class: look = "", ...rest }: ButtonProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const [arming] = useState(() => new Arming());
  const [armed, setArmed] = useState(false);
  const pressBeganEarly = useRef(false);

  function check(): boolean {
    arming.seenAt(placeOf(button.current), performance.now());
    const ready = arming.armed(performance.now());
    setArmed(ready);
    return ready;
  }

  // No event reports that an element has moved, so it is watched, and checked again at the press.
  useLayoutEffect(() => void check());
  useLayoutEffect(() => {
    const timer = setInterval(check, WATCH_MS);
    const focused = (): void => arming.windowFocused(performance.now());
    addEventListener("focus", focused);
    document.addEventListener("visibilitychange", check);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", focused);
      document.removeEventListener("visibilitychange", check);
    };
  }, []);

  return (
    <button
      {...rest}
      ref={button}
      type="button"
      class={`button ${look}`}
      aria-disabled={!armed}
      onPointerDown={(event) => {
        if (event.isTrusted) arming.pointerPressed(performance.now() - pointerEnteredAt, performance.now());
        pressBeganEarly.current = !check();
      }}
      onKeyDown={(event) => {
        ignoreHeldKey(event);
        if (!event.repeat) pressBeganEarly.current = !check();
      }}
      onClick={(event) => {
        if (event.isTrusted && !pressBeganEarly.current && check()) onPress();
        pressBeganEarly.current = false;
      }}
    />
  );
}
