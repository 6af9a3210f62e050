// What a client has submitted. OpenCode's hooks are given a prompt with commands expanded and other plugins' changes made,
// and on 2.x nothing in it says so. But a hook is called from the Effect fiber that serves the client's request.

import { parseJson } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import type { Notices } from "../../core/server/notices.ts";

interface Request {
  readonly url: string;
  /** An Effect. The host has read the body already, so it gives that at once. */
  readonly text: unknown;
}

interface Fiber {
  readonly context: { readonly mapUnsafe: ReadonlyMap<string, Request | undefined> };
  addObserver(observer: (exit: { readonly value?: string }) => void): unknown;
  evaluate(effect: unknown): void;
}

function bodyOf(fiber: Fiber, request: Request): Json | undefined {
  let body: Json | undefined;
  const reader: Fiber = Reflect.construct(fiber.constructor, [fiber.context]);
  reader.addObserver(({ value = "" }) => {
    body = parseJson(value);
  });
  reader.evaluate(request.text);
  return body;
}

/** The request's body, unless a tool, a plugin or a schedule has made the prompt. Call it before a hook's first `await`. */
export function submittedTo(session: string, notices: Notices): Json | undefined {
  try {
    const fiber: Fiber = Reflect.get(globalThis, "~effect/Fiber/currentFiber");
    const request = fiber.context.mapUnsafe.get("effect/http/HttpServerRequest");
    return request?.url.includes(`/session/${session}/`) ? bodyOf(fiber, request) : undefined;
  } catch {
    notices.once("This OpenCode does not show who wrote a prompt, so none is searched for or stored. Upgrade pcgen.");
    return undefined;
  }
}
