// Each call to Claude Code waits for its main thread, so a prompt's calls are best made together, and only once.

import type { Port } from "../../core/base/port.ts";

type Read = () => ReturnType<Port["readFile"]>;

/**
 * Reads a prompt's files, such as the off switch, as soon as the prompt arrives. They are the ones that the last prompt
 * asked for. What was read is good only until something is sent or the prompt is done, so all later work reads anew.
 */
export class ReadAhead {
  #asked = new Map<string, Read>();
  #texts: Map<string, ReturnType<Read>> | undefined;

  async during<T>(prompt: () => Promise<T>): Promise<T> {
    this.#texts = new Map([...this.#asked].map(([path, read]) => [path, read()]));
    // A read that fails matters only if this prompt asks for it.
    void Promise.allSettled(this.#texts.values());
    this.#asked = new Map();
    try {
      return await prompt();
    } finally {
      this.#texts = undefined;
    }
  }

  /** The port, with its reads served from here during a prompt. */
  around(port: Port): Port {
    return {
      ...port,
      http: (request) => {
        this.#texts = undefined;
        return port.http(request);
      },
      readFile: (path) => {
        if (!this.#texts) return port.readFile(path);
        const text = this.#texts.get(path) ?? port.readFile(path);
        this.#texts.set(path, text);
        this.#asked.set(path, () => port.readFile(path));
        return text;
      },
    };
  }
}
