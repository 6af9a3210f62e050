// The script's side of internal/engine/service.go.

import { call, start } from "./calls.ts";

type Control = { readonly id: number; readonly kind: "cancel" } | { readonly id: number; readonly kind: "close" };

/** Answers requests, several at a time, until pcgen closes the service. */
export async function answerEach<Request extends { readonly kind: string }>(
  answer: (request: Request, signal: AbortSignal) => Promise<unknown>,
  describe: (error: unknown) => object,
): Promise<void> {
  const stops = new Map<number, AbortController>();
  for (;;) {
    const request = await start<Control | (Request & { readonly id: number })>("receive", {}).result;
    const { id, kind } = request;
    if (kind === "close") return;
    if (kind === "cancel") {
      stops.get(id)?.abort();
      continue;
    }
    const stop = new AbortController();
    stops.set(id, stop);
    void answer(request as Request, stop.signal)
      .then(
        (value) => ({ value }),
        (error) => ({ error: describe(error) }),
      )
      .then((outcome) => {
        stops.delete(id);
        call("reply", { id, outcome });
      });
  }
}
