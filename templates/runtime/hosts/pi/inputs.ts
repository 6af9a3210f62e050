// Pi announces an input when it is given, and says nothing of its origin when it later enters the conversation.

import type { Prompt } from "../../core/privacy/typed-words.ts";
import type { Input } from "./api.ts";

/** Pi joins piped input to the message on its command line. */
function messageIn(text: string, args: readonly string[]): string {
  return args.filter((arg) => arg && text.endsWith(arg)).sort((a, b) => b.length - a.length)[0] ?? text;
}

interface Waiting {
  readonly whole: string;
  /** Undefined for what an extension has sent. */
  readonly typed: string | undefined;
}

export class Inputs {
  #waiting: Waiting[] = [];

  /** `args` is the command line of a headless run. */
  add({ text, source, streamingBehavior }: Input, args: readonly string[]): void {
    // What still waits when Pi is idle was handled by another extension.
    if (!streamingBehavior) this.#waiting = [];
    this.#waiting.push({ whole: text, typed: source === "extension" ? undefined : messageIn(text, args) });
  }

  /** Undefined for a message that an extension has sent. */
  take(entered: string): Prompt | undefined {
    // An input that was withdrawn still waits here, and may be a part of the one that replaced it.
    const [held] = this.#waiting
      .filter(({ whole }) => entered.includes(whole))
      .sort((a, b) => b.whole.length - a.whole.length);
    const input = held ?? (this.#waiting.every(({ typed }) => typed !== undefined) ? this.#waiting[0] : undefined);
    this.#waiting = this.#waiting.filter((other) => other !== input);
    if (input?.typed === undefined) return undefined;
    return { text: entered, typed: input.typed, isCommand: input.whole.startsWith("/") && input.whole !== entered };
  }
}
