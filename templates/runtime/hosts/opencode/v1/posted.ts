// A prompt that another plugin posts reaches the hooks just as a person's does. But OpenCode gives all plugins of a
// project one client, so such a prompt can be seen on its way there.

import { member } from "../../../core/base/json.ts";
import type { Json } from "../../../core/base/plan.ts";
import type { Client } from "./api.ts";

const maxPosted = 64;

const textOf = (body: Json | undefined) => JSON.stringify(member(body, "parts") ?? member(body, "arguments"));

/** Returns a function that tells, once for each, whether a plugin has posted a body. The calls are passed on unchanged. */
export function watchPosts({ session }: Client): (body: Json | undefined) => boolean {
  const posted: string[] = [];
  const methods = session as unknown as Record<string, ((request: Json, ...rest: unknown[]) => unknown) | undefined>;
  for (const name of ["prompt", "promptAsync", "command"]) {
    const post = methods[name]?.bind(session);
    if (!post) continue;
    methods[name] = (request, ...rest) => {
      posted.push(textOf(member(request, "body")));
      posted.splice(0, posted.length - maxPosted);
      return post(request, ...rest);
    };
  }
  return (body) => {
    const at = posted.indexOf(textOf(body));
    if (at >= 0) posted.splice(at, 1);
    return at >= 0;
  };
}
