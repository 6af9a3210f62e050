// A prompt that another plugin posts reaches the hooks just as a person's does. But OpenCode gives all plugins of a
// project one client, so such a prompt can be seen on its way there.

import { isArray, member, stringAt } from "../../../core/base/json.ts";
import type { Json } from "../../../core/base/plan.ts";
import type { Client } from "./api.ts";

const maxPosted = 64;

/** Returns a function that tells, once for each, whether a plugin has posted a text. The calls are passed on unchanged. */
export function watchPosts({ session }: Client): (text: string) => boolean {
  const posted: string[] = [];
  const methods = session as unknown as Record<string, ((request: Json, ...rest: unknown[]) => unknown) | undefined>;
  for (const name of ["prompt", "promptAsync"]) {
    const post = methods[name]?.bind(session);
    if (!post) continue;
    methods[name] = (request, ...rest) => {
      const parts = member(request, "body", "parts");
      if (isArray(parts)) posted.push(...parts.flatMap((part) => stringAt(part, "text") || []));
      posted.splice(0, posted.length - maxPosted);
      return post(request, ...rest);
    };
  }
  return (text) => {
    const at = posted.indexOf(text);
    if (at >= 0) posted.splice(at, 1);
    return at >= 0;
  };
}
