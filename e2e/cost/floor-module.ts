// Replaces an installed Claude Code module with one that has the same hooks, each of which only passes its event on.
// What that costs is Claude Code's own work, and no plugin can cost less. Usage: bun floor-module.ts BUNDLE [PLAN REQUESTS].
// With those two it also registers the plan's tools, and at each prompt sends the requests in that file at once and adds a note.

import { specOf } from "../../templates/runtime/hosts/claude-code/tools.ts";

const [bundle, plan, requests] = process.argv.slice(2);
const { register } = await import(bundle);

function literal(value) {
  if (value instanceof RegExp) return String(value);
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([name, part]) => `${name}: ${literal(part)}`)} }`;
}

const specs = plan && JSON.stringify((await Bun.file(plan).json()).tools.map(specOf));
const work = {
  "session.start": specs && `await Promise.all(JSON.parse(${literal(specs)}).map((spec) => $.tool.register(spec)));`,
  "classic.UserPromptSubmit":
    requests &&
    `const headers = { "content-type": "application/json" };
    await Promise.all(${await Bun.file(requests).text()}.map(({ url, method, body }) => $.http.fetch(url, { method, headers, body: body || undefined })));
    await $.session.append({ message: { type: "user", content: [{ type: "text", text: "The floor's note." }] } });`,
};

const hookFor = (name) =>
  work[name] ? `async ($, event, next) => { ${work[name]} return next(event); }` : "(_, event, next) => next(event)";

const hooks = [];
register((...args) => hooks.push(`  on(${args.slice(0, -1).map(literal)}, ${hookFor(args[0])});\n`), {});
await Bun.write(bundle, `export function register(on) {\n${hooks.join("")}}\n`);
