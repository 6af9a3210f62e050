// What becomes of a checked lesson beside what is known: the entries, the preferences, and the lessons that wait or were dropped.

import type { Entries } from "../core/entries/entries.ts";
import { type Lesson, lastSaid, type Saying, type Shelf } from "../core/lessons/lessons.ts";
import { currentPreferences } from "../core/preferences/preferences.ts";
import { closestTo } from "../core/recall/neighbours.ts";
import type { Draft } from "./checks.ts";
import { compare, guessRelation, isSameText, lineOfPair, type Pair, type Relation } from "./compare.ts";
import { bytesFor, maxPromptBytes } from "./request.ts";
import type { Reader } from "./spending.ts";

const maxSayings = 5;
const maxHits = 8;

interface Known {
  readonly from: "entry" | "preference" | "waiting" | "dropped";
  readonly id: string;
  readonly text: string;
  readonly when?: string | undefined;
  readonly savedAt?: string | undefined;
}

export interface Placed {
  readonly draft: Draft;
  readonly related: readonly { readonly known: Known; readonly relation: Relation }[];
}

/** A guess may offer a replacement, which the person sees. It never takes a waiting lesson away. */
function guessFor(pair: Pair & { readonly known: Known }): Relation {
  const relation = guessRelation(pair);
  return relation === "contradicts" && pair.known.from !== "entry" ? "neither" : relation;
}

/** Words decide which texts are on one subject. Only for those is the model asked, in one request for all. */
export async function relate(reader: Reader, entries: Entries, shelf: Shelf, drafts: readonly Draft[]) {
  const { connection } = entries.requests;
  const as = (from: Known["from"], list: readonly Omit<Known, "from">[]) =>
    list.map(({ id, text, when, savedAt }): Known => ({ from, id, text, when, savedAt }));
  const preferences = ((await currentPreferences(connection)) ?? []).map(({ own }) => ({ id: "", text: own }));
  const here = [...as("waiting", shelf.waiting), ...as("dropped", shelf.dropped), ...as("preference", preferences)];
  const pairs: { draft: Draft; known: Known; newer: string; older: string; relation?: Relation | undefined }[] = [];
  for (const draft of drafts) {
    const all = [...as("entry", (await entries.near(draft)).slice(0, maxHits)), ...here];
    const same = all.find(({ text }) => isSameText(text, draft.text));
    for (const known of same ? [same] : await closestTo(connection, draft, all))
      pairs.push({ draft, known, newer: draft.text, older: known.text, relation: same && "repeats" });
  }
  let room = maxPromptBytes;
  const open = pairs.filter((pair) => {
    if (pair.relation) return false;
    room -= bytesFor(lineOfPair(pair, 0));
    return room >= 0;
  });
  // The reading is paid for, so it is not lost over this.
  const verdicts = open.length > 0 ? await compare(reader, connection.secrets, open).catch(() => undefined) : undefined;
  for (const [at, pair] of open.entries()) pair.relation = verdicts?.[at];
  return drafts.map((draft): Placed => {
    const own = pairs.filter((pair) => pair.draft === draft);
    return { draft, related: own.map((pair) => ({ ...pair, relation: pair.relation ?? guessFor(pair) })) };
  });
}

function saidAgain(lesson: Lesson, saying: Saying, isOld: boolean): Lesson {
  if (lesson.said.some(({ conversation, prompt }) => conversation === saying.conversation && prompt === saying.prompt))
    return lesson;
  const said = [saying, ...lesson.said].sort((a, b) => b.at - a.at).slice(0, maxSayings);
  return { ...lesson, said, times: lesson.times + 1, isOld: lesson.isOld && isOld };
}

/** Puts a lesson on the shelf, unless it is known. */
export function place(shelf: Shelf, { draft, related }: Placed, saying: Saying, isOld: boolean) {
  const idsOf = (relation: Relation, ...from: Known["from"][]) =>
    related.filter((one) => one.relation === relation && from.includes(one.known.from)).map(({ known }) => known.id);
  // Another process, or this same answer, may have added it since the comparison.
  const isRepeated = ({ id, text }: Pick<Lesson, "id" | "text">) =>
    idsOf("repeats", "waiting", "dropped").includes(id) || isSameText(text, draft.text);
  const opposed = shelf.waiting.filter(({ id }) => idsOf("contradicts", "waiting").includes(id));
  const isOverruled =
    opposed.some((lesson) => lastSaid(lesson) > saying.at) ||
    related.some(({ known, relation }) => relation === "contradicts" && Date.parse(known.savedAt ?? "") > saying.at);
  if (isOverruled) return "known";
  // The person has changed their mind, even if it is back to what Memory says.
  shelf.waiting = shelf.waiting.filter((lesson) => !opposed.includes(lesson));

  const waiting = shelf.waiting.find(isRepeated);
  if (waiting) {
    shelf.waiting = shelf.waiting.map((one) => (one === waiting ? saidAgain(one, saying, isOld) : one));
    return "repeated";
  }
  if (shelf.dropped.some(isRepeated) || idsOf("repeats", "entry", "preference").length > 0) return "known";
  const { text, kind, about, when } = draft;
  const [id, replaces] = [crypto.randomUUID().slice(0, 8), idsOf("contradicts", "entry")[0]];
  shelf.waiting.push({ id, text, kind, about, when, times: 1, said: [saying], isOld: isOld || undefined, replaces });
  return "added";
}
