/** Calls a hook as OpenCode does: from a fiber that serves a client's request, if there is a body. */
export function inFiber(session, body, hook) {
  class Fiber {
    context = {
      mapUnsafe: new Map(body && [["effect/http/HttpServerRequest", { url: `/session/${session}/x`, text: body }]]),
    };
    observer;
    addObserver = (observer) => Object.assign(this, { observer });
    evaluate = (text) => this.observer({ value: JSON.stringify(text) });
  }
  globalThis["~effect/Fiber/currentFiber"] = new Fiber();
  try {
    return hook();
  } finally {
    globalThis["~effect/Fiber/currentFiber"] = undefined;
  }
}
