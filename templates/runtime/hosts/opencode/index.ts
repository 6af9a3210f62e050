// One file for both majors: 1.x runs `server` and 2.x runs `setup`. 1.x may call any other export as a plugin.

import { plan } from "#plan";
import type { Options } from "../../core/settings/settings.ts";
import { server } from "./v1/adapter.ts";
import type { Input } from "./v1/api.ts";
import { setup } from "./v2/adapter.ts";
import type { Context } from "./v2/api.ts";

export default {
  id: "powercontext",
  server: (input: Input, options?: Options) => server(plan, input, options),
  setup: (context: Context) => setup(plan, context),
};
