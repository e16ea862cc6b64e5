// The DOM events that pass between the hooks, in the page's world, and the page engine.

/**
 * To the engine. `detail` is one of:
 * - "plan ID DELAY HOW": the running code set a timer, by the function of that name;
 * - "enter ID", "leave": that timer runs, and has run;
 * - "send ID": the running code sent a request or a message. Cancelled if that code is the page's own routine;
 * - "read ID": it began to read a response's body;
 * - "input": cancelled if the running code is the input's doing;
 * - "resume ID": the rest of this task handles what came back. No sending has the id 0;
 * - "socket", "draw": the running code sent a socket message, or drew on a canvas;
 * - "dialog KIND": in Firefox, cancelled if an action is under way. The dialog is then dismissed unseen;
 * - "open URL": cancelled if the engine opens the tab instead;
 * - "popup URL NAME": the same for a sized or named window, which the engine takes only if its site is closed.
 */
export const HOOK_EVENT = "pillion-hook";
/** To the engine, on an element that listens for clicks. */
export const LISTENER_EVENT = "pillion-listener";
/** To the hooks: report listeners now. Cancelled if the hooks are there. */
export const PROBE_EVENT = "pillion-probe";
