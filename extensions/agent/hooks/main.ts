// Runs in the page's own world, before its scripts, in agents' tabs only. It tells the page engine
// what a content script cannot see: which timer is running, which elements listen for clicks, and a
// window.open that would take the person's focus. A page can lie through it, but only about itself.

import { HOOK_EVENT, LISTENER_EVENT, PROBE_EVENT } from "./events";

type Callback = (...args: unknown[]) => unknown;

const { apply } = Reflect;
const { dispatchEvent, addEventListener } = EventTarget.prototype;
const Custom = CustomEvent;
const CLICKS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick"];

/** True if a listener cancelled the event: that is the only way to reply across worlds. */
const emit = (target: EventTarget, type: string, detail?: string): boolean =>
  !apply(dispatchEvent, target, [new Custom(type, { detail, cancelable: true, composed: true })]);
const tell = (detail: string) => emit(window, HOOK_EVENT, detail);

function hook(
  owner: object,
  name: string,
  call: (native: Callback, self: unknown, args: unknown[]) => unknown,
) {
  const functions = owner as Record<string, Callback>;
  functions[name] = new Proxy(functions[name] as Callback, { apply: call });
}

function followTimers(): void {
  let lastId = 0;
  // The worker finds this name in a request's stack, and so knows it for a background poll.
  function pillionBackground(callback: Callback, self: unknown, args: unknown[]): unknown {
    return apply(callback, self, args);
  }
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
    hook(window, name, (native, self, args) => {
      const callback = args[0] as Callback;
      if (typeof callback !== "function") return apply(native, self, args);
      const id = ++lastId;
      tell(`plan ${id} ${typeof args[1] === "number" ? args[1] : 0}`);
      args[0] = function (this: unknown, ...given: unknown[]) {
        try {
          return tell(`enter ${id}`)
            ? pillionBackground(callback, this, given)
            : apply(callback, this, given);
        } finally {
          tell("leave");
        }
      };
      return apply(native, self, args);
    });
  }
}

function followListeners(): void {
  let untold: WeakRef<Element>[] = [];
  const told = new WeakSet<Element>();
  hook(EventTarget.prototype, "addEventListener", (native, self, args) => {
    const clicks = self instanceof Element && CLICKS.includes(args[0] as string);
    if (clicks && untold.length < 50_000) untold.push(new WeakRef(self));
    return apply(native, self, args);
  });
  const report = (element: Element) => {
    if (told.has(element)) return;
    told.add(element);
    emit(element, LISTENER_EVENT);
  };
  const reportAll = (event: Event) => {
    event.preventDefault();
    untold = untold.filter((ref) => {
      const element = ref.deref();
      if (element?.isConnected) report(element);
      return element && !element.isConnected;
    });
    // React marks an element that has an onClick by giving it an empty `onclick`.
    for (const element of document.querySelectorAll<HTMLElement>("body *:not(a, button, input, [onclick])")) {
      if (element.onclick) report(element);
    }
  };
  apply(addEventListener, window, [PROBE_EVENT, reportAll]);
}

function openBehind(): void {
  hook(window, "open", (native, self, args) => {
    const [url, name, features] = args.map((arg) => String(arg ?? ""));
    const address = url ? URL.parse(url, document.baseURI)?.href : undefined;
    // A sized or named pop-up usually talks to its opener, so it must be a real one.
    const plainTab = (!name || name === "_blank") && /^(\s|,|noopener|noreferrer)*$/.test(features ?? "");
    if (!address || !plainTab || !tell(`open ${address}`)) return apply(native, self, args);
    return features
      ? null
      : { closed: false, location: { href: address }, focus() {}, blur() {}, close() {} };
  });
}

if (!emit(window, PROBE_EVENT)) {
  followTimers();
  followListeners();
  openBehind();
}
