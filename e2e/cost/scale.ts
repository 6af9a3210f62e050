// Plays a host and a Server to an installed bundle, for more turns than real ones could take in minutes.
// Usage: bun scale.ts HOST BUNDLE. Prints the figures as JSON.

import { heapSize } from "bun:jsc";
import { players, type Turn } from "./players.ts";

const [name, bundle] = process.argv.slice(2);
const counts = { captures: 0, prompts: 0 };

/** Each query recalls an entry of its own, of about 1 kB. */
function serve(url, body) {
  if (url.endsWith("/v1/sources/content")) return { position: ++counts.captures };
  if (!url.endsWith("/v1/context/prepare")) return { scope_id: "scp_only", results: [], items: [], entries: [] };
  const content = JSON.stringify({ items: [{ content: `Known of ${body.query}: ${"word ".repeat(200)}` }] });
  return { schema: "powercontext.prepared-context.v1", status: "ready", content, content_bytes: content.length };
}

const player = await players[Object.keys(players).find((key) => name.startsWith(key))](await import(bundle), serve);

/** Returns the time of the step that follows the prompt. */
async function turn(session, history: Turn[]) {
  const prompt = { id: `msg_${++counts.prompts}`, text: `prompt ${counts.prompts}` };
  history.push(prompt);
  const { sent, ms } = await player(session, history);
  if (!sent.includes(`Known of ${prompt.text}:`)) throw new Error(`${prompt.text} has no recall`);
  // A person would take longer than this capture does.
  const deadline = Date.now() + 10_000;
  while (counts.captures < counts.prompts) {
    if (Date.now() > deadline) throw new Error(`${prompt.text} was not captured`);
    await new Promise(setImmediate);
  }
  return ms;
}

async function heapKBAfter(conversations) {
  for (let left = conversations; left > 0; left--) {
    const [session, history] = [crypto.randomUUID(), []];
    while (history.length < 10) await turn(session, history);
  }
  Bun.gc(true);
  return heapSize() / 1000;
}

const earlyKB = await heapKBAfter(200);
const lateKB = await heapKBAfter(800);

/** A turn is two messages. The timed ones are taken back, so that the length stays. */
async function stepTimer(messages) {
  const [session, history] = [crypto.randomUUID(), []];
  while (history.length < messages / 2) await turn(session, history);
  return () => turn(session, [...history]);
}

const timers = [await stepTimer(200), await stepTimer(2000)];
const times = [[], []];
for (let round = 0; round < 101; round++) for (const at of [0, 1]) times[at].push(await timers[at]());
const [shortMs, longMs] = times.map((all) => all.sort((a, b) => a - b)[50]);

console.log(JSON.stringify({ earlyKB, lateKB, shortMs, longMs }));
