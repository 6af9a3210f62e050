// An editor, as the official client plays it. It makes the calls that it is given, and prints what it saw.

import { pathToFileURL } from "node:url";

const [packages, roots, calls] = process.argv.slice(2);
const load = (name) => import(Bun.resolveSync(`@modelcontextprotocol/${name}`, packages));
const [{ Client }, { StdioClientTransport }] = await Promise.all([load("client"), load("client/stdio")]);

/** A root that is not a full path is sent as it is, without any "as is:" before it. */
const uriOf = (root) => (root.startsWith("/") ? pathToFileURL(root).href : root.replace("as is:", ""));
let answers = 0;
const folders = JSON.parse(roots);
const client = new Client({ name: "editor", version: "1" }, { capabilities: folders ? { roots: {} } : {} });
if (folders) {
  client.setRequestHandler("roots/list", async () => {
    const [first] = folders;
    if (first === "fails" || (first === "answers once" && answers++ > 0)) throw new Error("no window is open");
    if (first === "never answers") await new Promise(() => {});
    return { roots: folders.slice(first === "answers once" ? 1 : 0).map((root) => ({ uri: uriOf(root) })) };
  });
}
await client.connect(new StdioClientTransport({ command: "pcgen", args: ["mcp"], env: { ...process.env } }));

const { tools } = await client.listTools();
const results = [];
for (const call of JSON.parse(calls)) results.push(await client.callTool(call).catch(({ message }) => ({ message })));
console.log(JSON.stringify({ guidance: client.getInstructions(), tools, results }));
await client.close();
