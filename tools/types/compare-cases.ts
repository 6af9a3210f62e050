// Each kind of difference is found: a case stops compiling when the line that it lists is no longer reported.

import type { Given, None, Sent } from "./compare.ts";

/** As the types of a package that failed to load are. */
type Untyped = ReturnType<typeof JSON.parse>;

export type Cases = [
  None<Given<"v", { id: string; note?: string }, { id: "a"; more: 1 } | { id: "b"; note: string }>>,
  None<Given<"v", { parentId?: string }, { parentID?: string }, "v.parentId is not published">>,
  None<Given<"v", { id: string }, { id?: string }, "v.id may be missing">>,
  None<Given<"v", { text?: string }, { text: string | null }, "v.text may be missing">>,
  None<Given<"v", Record<string, string[]>, Record<string, number[]>, "v.*[] has another type">>,
  None<Given<"v", { log(level: string): void }, { log(level: "info"): void }, "v.log(0) has another type">>,
  None<Given<"v", () => void, (id: string) => void, "v takes other arguments">>,
  None<Given<"v", () => Promise<string[]>, () => Promise<{ data: string[] }>, "v() is not a list">>,
  None<Given<"v", () => void, { call: 1 }, "v is not a function">>,
  None<Given<"v", { id: string }, Untyped, "v is untyped">>,
  None<Sent<"v", { id: string }, { id: string; title: string }, "v.title is required">>,
  // @ts-expect-error A difference that is not listed fails.
  None<Sent<"v", { id: string }, { id: number }>>,
  // @ts-expect-error So does a listed one that has ended.
  None<Sent<"v", { id: string }, { id: string }, "v.id has another type">>,
  // @ts-expect-error So does a package that failed to load.
  None<Sent<"v", { id: string }, Untyped>>,
];
