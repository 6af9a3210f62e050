// All that a full floor does at a prompt: it sends the plugin's requests at once, and gives a note.

import { readFileSync } from "node:fs";

const requests = JSON.parse(readFileSync(`${process.env.HOME}/requests.json`, "utf8"));
const headers = { "content-type": "application/json" };

export async function ask() {
  const send = async ({ url, method, body }) => (await fetch(url, { method, headers, body: body || undefined })).text();
  await Promise.all(requests.map(send));
  return "The floor's note.";
}
