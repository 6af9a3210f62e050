// OpenCode 2.x runs plugins in a service that cannot draw. This part runs in its terminal interface, and shows
// the notices that the plugin sends.

import type { Level } from "../../core/base/port.ts";
import { type Toast, toastOf } from "./toast.ts";

interface Event {
  readonly type: string;
  readonly location?: { readonly directory: string };
  readonly data: { readonly level: Level; readonly message: string };
}

interface Context {
  readonly location: { readonly directory: string } | undefined;
  readonly data: { listen(handler: (event: { details: Event }) => void): () => void };
  readonly ui: { readonly toast: { show(toast: Toast): void } };
}

export default {
  id: "powercontext-notices",
  setup: (context: Context) =>
    context.data.listen(({ details: { type, location, data } }) => {
      if (type !== "rpc.powercontext.notice" || location?.directory !== context.location?.directory) return;
      context.ui.toast.show(toastOf(data.level, data.message));
    }),
};
