// The full floor in Codex. It answers the hooks itself, and leaves the tools to `pcgen mcp`.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { ask } from "./floor-ask.ts";

const [program, ...args] = process.argv.slice(2);
const child = spawn(program, args, { stdio: ["pipe", "inherit", "inherit"] }).on("exit", () => process.exit());

async function answerTo({ event }) {
  if (event !== "UserPromptSubmit") return {};
  return { hookSpecificOutput: { hookEventName: event, additionalContext: await ask() } };
}

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, params } = JSON.parse(line);
    if (params?.name !== "pcgen_hook") return child.stdin.write(`${line}\n`);
    const content = [{ type: "text", text: JSON.stringify(await answerTo(params.arguments)) }];
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result: { content } })}\n`);
  })
  .on("close", () => child.stdin.end());
