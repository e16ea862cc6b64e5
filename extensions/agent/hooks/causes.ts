// Carries the reason why code runs across timers, requests and messages.

import { isAside, isPageWide, runPageWide } from "./asides";
import { apply, type Callback, hook, listen, tell } from "./hook";

let lastId = 0;

export function followTimers(): void {
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"]) {
    hook(window, name, (native, self, args) => {
      const callback = args[0] as Callback;
      if (typeof callback !== "function") return apply(native, self, args);
      const id = ++lastId;
      tell(`plan ${id} ${typeof args[1] === "number" ? args[1] : 0} ${name}`);
      const pageWide = isPageWide();
      args[0] = function (this: unknown, ...given: unknown[]) {
        tell(`enter ${id}`);
        runPageWide(pageWide);
        try {
          return apply(callback, this, given);
        } finally {
          runPageWide(false);
          tell("leave");
        }
      };
      return apply(native, self, args);
    });
  }
}

// The debugger names the function that sent a request. So these names tell the worker whose it is.
function pillionRoutine(native: Callback, self: unknown, args: unknown[]): unknown {
  return apply(native, self, args);
}
function pillionInput(native: Callback, self: unknown, args: unknown[]): unknown {
  return apply(native, self, args);
}
function pillionAside(native: Callback, self: unknown, args: unknown[]): unknown {
  return apply(native, self, args);
}

function send(id: number, native: Callback, self: unknown, args: unknown[]): unknown {
  if (tell(`send ${id}`)) return pillionRoutine(native, self, args);
  return (!tell("input") ? apply : isAside(args) ? pillionAside : pillionInput)(native, self, args);
}

export function followRequests(): void {
  const { finally: atLast } = Promise.prototype;
  const resuming = (id: number, promise: unknown) => apply(atLast, promise, [() => tell(`resume ${id}`)]);
  hook(window, "fetch", (native, self, args) => resuming(++lastId, send(lastId, native, self, args)));
  for (const name of ["json", "text", "blob", "arrayBuffer"]) {
    hook(Response.prototype, name, (native, self, args) => {
      tell(`read ${++lastId}`);
      return resuming(lastId, apply(native, self, args));
    });
  }
}

/** Each of these objects gets a listener of ours before the first of the page's own. */
export function followReplies(): void {
  const [Request, Port, Socket, Stream, Thread] = [
    XMLHttpRequest,
    MessagePort,
    WebSocket,
    EventSource,
    Worker,
  ];
  const ids = new WeakMap<object, number>();
  const onRequest = ({ target }: Event) =>
    (target as XMLHttpRequest).readyState > 1 && tell(`resume ${ids.get(target as object) ?? 0}`);
  const onPush = () => tell("resume 0");
  // Schedulers post to themselves, one message at a time.
  let posted = 0;
  const onPost = () => {
    if (posted) tell(`resume ${posted}`);
    posted = 0;
  };
  const onAnswer = ({ target }: Event) => {
    const id = ids.get(target as object);
    if (ids.delete(target as object)) tell(`resume ${id}`);
  };
  const precede = (self: unknown, type: unknown) => {
    if (self instanceof Request) listen(self, "readystatechange", onRequest);
    else if (self instanceof Thread) listen(self, type, onAnswer);
    else if (self instanceof Port) listen(self, type, onPost);
    else if (self instanceof Socket || self instanceof Stream) listen(self, type, onPush);
  };
  hook(EventTarget.prototype, "addEventListener", (native, self, args) => {
    precede(self, args[0]);
    return apply(native, self, args);
  });
  for (const { prototype } of [Request, Port, Socket, Stream, Thread]) {
    hook(
      prototype,
      prototype === Request.prototype ? "onreadystatechange" : "onmessage",
      (native, self, args) => {
        precede(self, "message");
        return apply(native, self, args);
      },
    );
  }
  hook(Request.prototype, "send", (native, self, args) => {
    precede(self, "");
    ids.set(self as object, ++lastId);
    return send(lastId, native, self, args);
  });
  hook(Socket.prototype, "send", (native, self, args) => {
    tell("socket");
    return apply(native, self, args);
  });
  hook(Thread.prototype, "postMessage", (native, self, args) => {
    ids.set(self as object, ++lastId);
    tell(`send ${lastId}`);
    return apply(native, self, args);
  });
  hook(Port.prototype, "postMessage", (native, self, args) => {
    posted = ++lastId;
    tell(`send ${posted}`);
    return apply(native, self, args);
  });
}

/** Work that the browser does for the page, and hands back in a task of its own. */
export function followErrands(): void {
  const begin = () => {
    const id = ++lastId;
    tell(`send ${id}`);
    return () => tell(`resume ${id}`);
  };
  for (const [{ prototype }, name] of [
    [IDBFactory, "open"],
    [IDBDatabase, "transaction"],
  ] as const) {
    hook(prototype, name, (native, self, args) => {
      const [errand, resume] = [apply(native, self, args), begin()];
      // A request's event passes through its transaction on the way down.
      listen(errand, "success", resume, true);
      listen(errand, "complete", resume, true);
      return errand;
    });
  }
  hook(Document.prototype, "startViewTransition", (native, self, args) => {
    const update = args[0] as Callback;
    if (typeof update !== "function") return apply(native, self, args);
    const resume = begin();
    args[0] = () => {
      resume();
      return update();
    };
    return apply(native, self, args);
  });
}

export function followDrawing(): void {
  // A game draws thousands of shapes a second. One word for each task is enough.
  const later = queueMicrotask;
  let told = false;
  const drawn = (native: Callback, self: unknown, args: unknown[]) => {
    if (!told && (self as CanvasRenderingContext2D)?.canvas?.isConnected) {
      told = true;
      tell("draw");
      later(() => {
        told = false;
      });
    }
    return apply(native, self, args);
  };
  for (const name of ["fill", "fillRect", "fillText", "stroke", "clearRect", "drawImage"]) {
    hook(CanvasRenderingContext2D.prototype, name, drawn);
  }
}
