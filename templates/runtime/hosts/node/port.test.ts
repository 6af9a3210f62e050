import { afterAll, expect, test } from "bun:test";
import { NotConnected } from "../../core/base/port.ts";
import { createPort } from "./port.ts";

const port = createPort({ notify() {}, log() {} });
const listen = (fetch) => Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
const seen = [];
const server = listen((request) => {
  const { pathname } = new URL(request.url);
  seen.push(pathname);
  if (pathname === "/moved") return Response.redirect("/elsewhere", 307);
  if (pathname !== "/endless") return new Response("direct", { headers: { ETag: '"1"' } });
  return new Response(
    new ReadableStream({
      async pull(stream) {
        await Bun.sleep(1);
        stream.enqueue(new Uint8Array(4096));
      },
    }),
  );
});
afterAll(() => server.stop(true));

const request = { method: "GET", headers: {}, timeoutMs: 5000, maxBytes: 10_000, loopback: true };
const get = (url) => port.http({ ...request, url: String(url), signal: new AbortController().signal });

test("a reply has its text and lower-case headers", async () => {
  expect(await get(server.url)).toMatchObject({ status: 200, text: "direct", headers: { etag: '"1"' } });
});

test("a redirect is not followed", async () => {
  expect((await get(`${server.url}moved`)).status).toBe(307);
  expect(seen).not.toContain("/elsewhere");
});

test("an endless body is read only past the limit", async () => {
  expect((await get(`${server.url}endless`)).text.length).toBeGreaterThan(10_000);
});

test("a refused connection is known to have sent nothing", async () => {
  const closed = listen(() => new Response());
  const url = String(closed.url);
  await closed.stop(true);
  await expect(get(url)).rejects.toBeInstanceOf(NotConnected);
});

test.each([{}, { NO_PROXY: "a.test" }, { no_proxy: "a.test" }])(
  "with HTTP_PROXY and %j, loopback goes direct and the host's own requests still use the proxy",
  async (env) => {
    const proxy = listen(() => new Response("proxy"));
    const script = `
      const { createPort } = await import(${JSON.stringify(`${import.meta.dir}/port.ts`)});
      const url = ${JSON.stringify(server.url)};
      const ours = createPort({}).http({ ...${JSON.stringify(request)}, url });
      const theirs = fetch(url);
      console.log((await ours).text, await (await theirs).text());`;
    const child = Bun.spawn([process.execPath, "-e", script], { env: { ...env, HTTP_PROXY: String(proxy.url) } });
    expect(await child.stdout.text()).toBe("direct proxy\n");
    await proxy.stop(true);
  },
);
