// Tells the engine which elements listen for clicks.

import { LISTENER_EVENT, PROBE_EVENT } from "./events";
import { apply, emit, hook, listen } from "./hook";

const MOST = 50_000;
const CLICKS = new Set<unknown>(["click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick"]);
const [Weak, AnyElement] = [WeakRef, Element];
const { querySelectorAll } = Document.prototype;

export function followListeners(): void {
  const untold = new Set<WeakRef<Element>>();
  const told = new WeakSet<Element>();
  hook(EventTarget.prototype, "addEventListener", (native, self, args) => {
    if (self instanceof AnyElement && CLICKS.has(args[0]) && untold.size < MOST) untold.add(new Weak(self));
    return apply(native, self, args);
  });
  const report = (element: Element) => {
    if (told.has(element)) return;
    told.add(element);
    emit(element, LISTENER_EVENT);
  };
  listen(window, PROBE_EVENT, (event) => {
    event.preventDefault();
    for (const ref of untold) {
      const element = ref.deref();
      if (element?.isConnected) report(element);
      if (!element || element.isConnected) untold.delete(ref);
    }
    // React marks an element that has an onClick by giving it an empty `onclick`.
    for (const element of apply(querySelectorAll, document, ["body *:not(a, button, input, [onclick])"])) {
      if (element.onclick || element.onmousedown) report(element);
    }
  });
}
