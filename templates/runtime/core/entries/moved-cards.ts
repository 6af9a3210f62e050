// The catalog's entries whose limits Git has moved. They are kept, so that an opened file costs one look at the disk.

import type { Project } from "../project/project.ts";
import type { Connection } from "../server/connection.ts";
import type { PlacedCard } from "./catalog.ts";
import { limitsFollowed } from "./stale.ts";
import { Whereabouts } from "./whereabouts.ts";

/** Git may have been too slow the last time. */
const lastsMs = 60_000;

interface Moved {
  readonly limited: readonly PlacedCard[];
  readonly cards: readonly PlacedCard[];
  readonly indexTime?: number | undefined;
  readonly until: number;
}

const known = new WeakMap<readonly PlacedCard[], Moved>();

/** Each with the paths where its files lie now. It never throws. */
export async function movedCards(connection: Connection, project: Project, placed: readonly PlacedCard[]) {
  const last = known.get(placed) ?? { limited: placed.filter(({ paths }) => paths), cards: [], until: 0 };
  const { limited } = last;
  const indexTime = limited.length > 0 ? await Whereabouts.of(connection).indexTime(project) : undefined;
  if (indexTime === last.indexTime && Date.now() < last.until) return last.cards;
  const followed = await limitsFollowed(connection, limited);
  const cards = limited.flatMap((card) => {
    const paths = card.paths && followed(card.paths);
    return paths === card.paths ? [] : { ...card, paths };
  });
  known.set(placed, { limited, cards, indexTime, until: Date.now() + lastsMs });
  return cards;
}
