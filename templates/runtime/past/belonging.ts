// Which project a past conversation's folder belongs to.

import { native, upFrom } from "../core/base/paths.ts";
import { idAt, identify } from "../core/project/project.ts";
import type { Connection } from "../core/server/connection.ts";

/** "gone": it lay in this project's folder, and may have been another repository. */
export type Place = "here" | "off" | "gone" | "elsewhere";

export class Folders {
  readonly #connection: Connection;
  readonly #ids = new Map<string, string | undefined>();
  readonly #places = new Map<string, Place>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Undefined for a folder that is gone, or that Git cannot name. */
  async idOf(folder: string): Promise<string | undefined> {
    const { port, settings } = this.#connection;
    const find = async () =>
      (await port.modifiedAt(folder)) === undefined ? undefined : idAt(port, folder, settings.requestTimeoutMs);
    if (!this.#ids.has(folder)) this.#ids.set(folder, await find().catch(() => undefined));
    return this.#ids.get(folder);
  }

  async placeOf(folder: string): Promise<Place> {
    const place = this.#places.get(folder) ?? (await this.#find(folder));
    this.#places.set(folder, place);
    return place;
  }

  async #find(folder: string): Promise<Place> {
    const { port, settings } = this.#connection;
    const [own, id] = [await this.#connection.project(), await this.idOf(folder)];
    if (!id) return upFrom(native(folder)).some((up) => up === own.root || up === own.main) ? "gone" : "elsewhere";
    if (id !== own.id) return "elsewhere";
    const project = await identify(port, folder, settings.requestTimeoutMs);
    return (await this.#connection.open({ project, scopeId: settings.scopeId })) ? "here" : "off";
  }
}
