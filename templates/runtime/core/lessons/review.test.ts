import { expect, test } from "bun:test";
import { World } from "../../testing/world.ts";
import { decide } from "./candidates.ts";
import { Lessons } from "./lessons.ts";
import { undrop } from "./review.ts";

const lesson = { id: "a1", text: "Use uv", kind: "decision", about: "project", when: "", times: 1, said: [] } as const;

test("an undo that is killed at any write leaves the lesson in exactly one list", async () => {
  for (let allowed = 0, isDone = false; !isDone; allowed++) {
    const { port } = new World();
    const lessons = await Lessons.of(port, { id: "p", serverId: "p", scopeId: "" });
    await lessons.change(({ waiting }) => waiting.push(lesson));
    await lessons.drop([lesson.id]);
    const { write } = port.store;
    let left = allowed;
    port.store.write = (key, text) => (left-- > 0 ? write(key, text) : Promise.reject(new Error("killed")));
    isDone = await undrop(lessons, lesson).catch(() => false);
    const { waiting, dropped } = await lessons.shelf();
    expect([...waiting, ...dropped].map(({ id }) => id)).toEqual([lesson.id]);
    if (isDone) expect(waiting).toEqual([lesson]);
  }
});

test("a Skill with files that cannot be shown can be rejected, but not approved", async () => {
  const sent = [];
  const scope = { send: async (name) => sent.push(name) };
  const skill = (files) => ({ id: "c", version: 1, fields: [{ name: "package.file_count", text: files }] });
  await expect(decide(scope, "approve", skill("3"))).rejects.toThrow("further files");
  await decide(scope, "reject", skill("3"));
  await decide(scope, "approve", skill("1"));
  expect(sent).toEqual(["reject", "approve"]);
});
