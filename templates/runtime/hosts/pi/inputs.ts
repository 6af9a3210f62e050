// Pi announces an input when it is given, and says nothing of its origin when it later enters the conversation.

import type { Input } from "./api.ts";

/** Pi joins piped input, the files named with @, and the message on its command line into one text. */
function withoutAttachments(text: string, args: readonly string[]): string {
  const [message] = args.filter((arg) => arg && text.endsWith(arg)).sort((a, b) => b.length - a.length);
  return message ?? text.replace(/<file name="[\s\S]*<\/file>\n?/, "");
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
    this.#waiting.push({ whole: text, typed: source === "extension" ? undefined : withoutAttachments(text, args) });
  }

  /** What a person typed of a message, if one did. */
  take(entered: string): { text: string; isCommand: boolean } | undefined {
    // An input that was withdrawn still waits here, and may be a part of the one that replaced it.
    const [held] = this.#waiting
      .filter(({ whole }) => entered.includes(whole))
      .sort((a, b) => b.whole.length - a.whole.length);
    const input = held ?? (this.#waiting.every(({ typed }) => typed !== undefined) ? this.#waiting[0] : undefined);
    this.#waiting = this.#waiting.filter((other) => other !== input);
    if (input?.typed === undefined) return undefined;
    const isCommand = input.whole.startsWith("/") && input.whole !== entered;
    // What another extension has added is not the person's, and what it has masked must stay so.
    if (isCommand || entered.includes(input.typed)) return { text: input.typed, isCommand };
    return input.typed === input.whole ? { text: entered, isCommand } : undefined;
  }
}
