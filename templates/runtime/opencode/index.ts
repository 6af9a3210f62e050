// OpenCode 1.x calls every export as a plugin, so there is only this one.

import { plan } from "#plan";
import type { Options } from "../core/settings.ts";
import { server } from "./v1.ts";
import type { Input } from "./v1-api.ts";

export default {
  id: "powercontext",
  server: (input: Input, options?: Options) => server(plan, input, options),
};
