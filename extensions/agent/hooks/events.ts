// The DOM events that pass between the hooks, in the page's world, and the page engine.

/** To the engine. `detail` is "plan ID DELAY", "enter ID", "leave" or "open URL". */
export const HOOK_EVENT = "pillion-hook";
/** To the engine, on an element that listens for clicks. */
export const LISTENER_EVENT = "pillion-listener";
/** To the hooks: report listeners now. Cancelled if the hooks are there. */
export const PROBE_EVENT = "pillion-probe";
