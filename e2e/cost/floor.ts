// Replaces an installed Claude Code module with one that has the same hooks, each of which only passes its event on.
// What that costs is Claude Code's own work, and no plugin can cost less. Usage: bun floor.ts BUNDLE.

const bundle = process.argv[2];
const { register } = await import(bundle);

function literal(value) {
  if (value instanceof RegExp) return String(value);
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([name, part]) => `${name}: ${literal(part)}`)} }`;
}

const hooks = [];
register((...args) => hooks.push(`  on(${args.slice(0, -1).map(literal)}, (_, event, next) => next(event));\n`), {});
await Bun.write(bundle, `export function register(on) {\n${hooks.join("")}}\n`);
