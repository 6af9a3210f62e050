// The parts of the web platform that the core uses and the engine lacks. Import this before the core.

import { call, start } from "./calls.ts";

class Url {
  constructor(text: string) {
    Object.assign(this, call("parseUrl", text));
  }
}

/** The core only counts and hashes bytes, and filling an array with them is slow here. */
class Bytes {
  readonly text: string;

  constructor(text: string) {
    this.text = text.toWellFormed();
  }

  get length(): number {
    return unescape(encodeURIComponent(this.text)).length;
  }
}

class Encoder {
  encode(text: string): Bytes {
    return new Bytes(text);
  }
}

class Signal {
  aborted = false;
  reason: unknown;
  readonly listeners = new Set<() => void>();

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  addEventListener(_: "abort", listener: () => void): void {
    this.listeners.add(listener);
  }

  removeEventListener(_: "abort", listener: () => void): void {
    this.listeners.delete(listener);
  }
}

class Controller {
  readonly signal = new Signal();

  abort(reason: unknown = new Error("The work was given up.")): void {
    if (this.signal.aborted) return;
    Object.assign(this.signal, { aborted: true, reason });
    for (const listener of this.signal.listeners) listener();
  }
}

Object.assign(globalThis, {
  URL: Url,
  TextEncoder: Encoder,
  AbortController: Controller,
  btoa: (text: string) => call("base64", text),
  crypto: {
    randomUUID: () => call("randomUuid", null),
    subtle: {
      digest: async (_: "SHA-256", { text }: Bytes) => new Uint8Array(call<number[]>("sha256", text)).buffer,
    },
  },
  setTimeout(action: () => void, ms: number) {
    const timer = start("sleep", { ms });
    void timer.result.then(action);
    return timer;
  },
  clearTimeout: (timer?: { cancel(): void }) => timer?.cancel(),
});
