// Stands in the place of `pcgen mcp`, and writes down when each request goes in and its answer comes out.

import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [log, program, ...args] = process.argv.slice(2);
const seconds = () => (performance.timeOrigin + performance.now()) / 1000;
const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] }).on("exit", () => process.exit());
const asked = new Map();

createInterface({ input: process.stdin })
  .on("line", (line) => {
    asked.set(JSON.parse(line).id, seconds());
    child.stdin.write(`${line}\n`);
  })
  .on("close", () => child.stdin.end());

createInterface({ input: child.stdout }).on("line", (line) => {
  const now = seconds();
  process.stdout.write(`${line}\n`);
  const { id } = JSON.parse(line);
  if (id !== undefined) appendFileSync(log, `${asked.get(id)} ${now}\n`);
});
