// The parts of the web platform that the core uses and the engine lacks. Import this before the core.

import { call, start } from "./engine.ts";

class Url {
  constructor(text: string) {
    Object.assign(this, call("parseUrl", text));
  }
}

class Encoder {
  encode(text: string): Uint8Array {
    // Each character of this string is one byte of UTF-8.
    const binary = unescape(encodeURIComponent(text.toWellFormed()));
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  }
}

class Signal {
  aborted = false;
  readonly listeners = new Set<() => void>();

  addEventListener(_: "abort", listener: () => void): void {
    this.listeners.add(listener);
  }

  removeEventListener(_: "abort", listener: () => void): void {
    this.listeners.delete(listener);
  }
}

class Controller {
  readonly signal = new Signal();

  abort(): void {
    if (this.signal.aborted) return;
    this.signal.aborted = true;
    for (const listener of this.signal.listeners) listener();
  }
}

Object.assign(globalThis, {
  URL: Url,
  TextEncoder: Encoder,
  AbortController: Controller,
  crypto: {
    randomUUID: () => call("randomUuid", null),
    subtle: {
      digest: async (_: "SHA-256", bytes: Uint8Array) => new Uint8Array(call<number[]>("sha256", [...bytes])).buffer,
    },
  },
  setTimeout(action: () => void, ms: number) {
    const timer = start("sleep", { ms });
    void timer.result.then(action);
    return timer;
  },
  clearTimeout: (timer?: { cancel(): void }) => timer?.cancel(),
});
