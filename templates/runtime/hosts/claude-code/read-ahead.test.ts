import { expect, test } from "bun:test";
import { ReadAhead } from "./read-ahead.ts";

function start() {
  const disk = { text: "one", reads: 0 };
  const reads = new ReadAhead();
  const port = reads.around({
    http: async () => {},
    async readFile() {
      disk.reads++;
      if (disk.text === "unreadable") throw new Error("EACCES");
      return disk.text;
    },
  });
  return { disk, reads, port, read: () => port.readFile("/switch") };
}

test("each prompt reads a file anew, and once", async () => {
  const { disk, reads, read } = start();
  for (const text of ["one", "two", "three"]) {
    Object.assign(disk, { text, reads: 0 });
    expect(await reads.during(async () => [await read(), await read(), disk.reads])).toEqual([text, text, 1]);
  }
});

test("the last prompt's file is read before it is asked for, until a prompt does without it", async () => {
  const { disk, reads, read } = start();
  await reads.during(read);
  expect(await reads.during(async () => disk.reads)).toBe(2);
  expect(await reads.during(async () => disk.reads)).toBe(2);
});

test("a change is seen once something was sent, and after the prompt", async () => {
  const { disk, reads, port, read } = start();
  await reads.during(async () => {
    await read();
    disk.text = "two";
    await port.http({});
    expect(await read()).toBe("two");
  });
  await reads.during(read);
  disk.text = "three";
  expect(await read()).toBe("three");
});

test("a read that failed fails only the prompt that asks for it", async () => {
  const { disk, reads, read } = start();
  await reads.during(read);
  disk.text = "unreadable";
  await expect(reads.during(read)).rejects.toThrow("EACCES");
  expect(await reads.during(async () => "done")).toBe("done");
});
