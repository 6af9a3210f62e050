// What a short text asks for and forbids, as far as its words show. In doubt, two texts differ.

const stemLength = 5;
const filler = /^(?:an?|the|to|of|in|on|for|with|is|are|be|we|this|here|project|always|use[sd]?|using)$/;
const denial = /\b(?:do not|not|never|no|avoid|instead of|rather than|\w+n['’]t)\b/i;

export interface Claim {
  /** The starts of its telling words, in their order. */
  readonly stems: readonly string[];
  readonly isDenied: boolean;
}

const stemsOf = (text: string) =>
  (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).flatMap((word) =>
    filler.test(word) ? [] : /^[a-z]+$/.test(word) ? word.slice(0, stemLength) : word,
  );

export const claimsOf = (text: string): Claim[] =>
  text
    .split(/[,;:.—](?:\s|$)|\bbut\b/i)
    .flatMap((clause) => clause.split(denial).map((part, at) => ({ stems: stemsOf(part), isDenied: at > 0 })))
    .filter(({ stems }) => stems.length > 0);

/** Whether a line of a host's own memory makes each of the lesson's claims. */
export function isToldBy(lines: readonly string[], lesson: string): boolean {
  const textsOf = (text: string) => claimsOf(text).map((claim) => JSON.stringify(claim));
  const claims = textsOf(lesson);
  return claims.length > 0 && lines.map(textsOf).some((known) => claims.every((claim) => known.includes(claim)));
}
