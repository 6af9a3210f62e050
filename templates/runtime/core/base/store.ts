// The private store, for a host that has plain file calls. pcgen's engine keeps the same layout.

import type { Port, Store } from "./port.ts";
import { stateFolder } from "./state-folder.ts";
import { byteLength } from "./text.ts";

const validKey = /^[a-z0-9][a-z0-9_-]{0,127}$/;
const maxValueBytes = 1024 * 1024;
/** No write takes this long, so a staged file of this age was left by a process that died. */
const abandonedAfterMs = 3_600_000;

/** A file or folder that is missing is no error, except to `rename`. */
export interface Disk {
  read(path: string): Promise<string | undefined>;
  /** Makes a new file and its folders, for the user alone. */
  create(folder: string, name: string, text: string): Promise<void>;
  /** Replaces `to` in one step. */
  rename(from: string, to: string): Promise<void>;
  /** True if it was there. */
  remove(path: string): Promise<boolean | undefined>;
  /** The regular files. It must give those that start with a dot, with their times, and may leave out others that `keys` would. */
  list(
    folder: string,
    prefix: string,
    from: string,
  ): Promise<readonly { readonly name: string; readonly mtimeMs?: number }[]>;
}

/** Touches nothing until it is used. */
export function createStore(user: Pick<Port, "env" | "home">, disk: Disk): Store {
  return storeIn(async () => `${await stateFolder(user)}/store/v1`, disk);
}

function storeIn(findFolder: () => Promise<string>, disk: Disk): Store {
  async function pathOf(key: string): Promise<string> {
    if (!validKey.test(key)) throw new Error(`${JSON.stringify(key)} is not a key of the store`);
    return `${await findFolder()}/${key}`;
  }

  return {
    read: async (key) => disk.read(await pathOf(key)),
    remove: async (key) => (await disk.remove(await pathOf(key))) ?? false,
    async write(key, text) {
      const path = await pathOf(key);
      if (text.length > maxValueBytes || byteLength(text) > maxValueBytes) {
        throw new Error(`The value for ${key} is over the store's limit of 1 MiB`);
      }
      const [folder, staged] = [await findFolder(), `.${crypto.randomUUID()}`];
      try {
        await disk.create(folder, staged, text);
        await disk.rename(`${folder}/${staged}`, path);
      } catch (error) {
        await disk.remove(`${folder}/${staged}`).catch(() => {});
        throw error;
      }
    },
    async keys(prefix, from = "") {
      const folder = await findFolder();
      const files = await disk.list(folder, prefix, from);
      // What was staged may be a prompt, which must not stay for good.
      const abandoned = files.filter(
        ({ name, mtimeMs = 0 }) => name[0] === "." && mtimeMs < Date.now() - abandonedAfterMs,
      );
      await Promise.allSettled(abandoned.map(({ name }) => disk.remove(`${folder}/${name}`)));
      return files
        .map(({ name }) => name)
        .filter((name) => name >= from && name.startsWith(prefix) && validKey.test(name))
        .sort();
    },
    folder(name) {
      let found: Promise<string> | undefined;
      const find = async () => (await pathOf(name)).slice(0, -name.length).concat(`folders/${name}`);
      return storeIn(() => (found ??= find()), disk);
    },
  };
}
