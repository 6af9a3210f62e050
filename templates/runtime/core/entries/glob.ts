// Patterns such as `src/**/*.{ts,tsx}`. A teammate writes them, so no regular expression is made of one: all ways to
// match are followed at once, which takes at most the pattern's length times the path's.

export const wildcard = /[*?{]/;

/** A brace without a partner stands for itself. So do brackets, as folders of web frameworks have them. */
function partsOf(glob: string): { text: string; isSign: boolean }[] {
  const parts = (glob.match(/(?:\*\*\/)+|\*+|[?{},]|[^*?{},]+/g) ?? []).map((text) => ({
    text,
    isSign: /^[*?]/.test(text),
  }));
  const groups: (typeof parts)[] = [];
  for (const part of parts) {
    if (part.text === "{") groups.push([part]);
    else if (part.text === ",") groups.at(-1)?.push(part);
    else if (part.text === "}" && groups.length > 0)
      for (const sign of [part, ...(groups.pop() ?? [])]) sign.isSign = true;
  }
  return parts;
}

/** The places in the path at which a wildcard can end, given those at which it can start. */
function afterWildcard(sign: string, path: string, starts: ReadonlySet<number>): Set<number> {
  const ends = new Set<number>();
  for (let at = 0, isRunning = false; at <= path.length; at++) {
    const [isStart, isInName] = [starts.has(at), at < path.length && path[at] !== "/"];
    isRunning ||= isStart;
    if (sign === "?") {
      if (isStart && isInName) ends.add(at + 1);
    } else if (isRunning && (isStart || !sign.endsWith("/") || path[at - 1] === "/")) ends.add(at);
    if (sign === "*" && !isInName) isRunning = false;
  }
  return ends;
}

/** Whether the pattern matches the path, or a folder above it. */
export function globMatches(glob: string, path: string): boolean {
  let places = new Set([0]);
  const groups: { starts: Set<number>; ends: Set<number> }[] = [];
  for (const { text, isSign } of partsOf(glob)) {
    const group = groups.at(-1);
    if (!isSign) places = new Set([...places].filter((at) => path.startsWith(text, at)).map((at) => at + text.length));
    else if (text === "{") groups.push({ starts: places, ends: new Set() });
    else if (group && (text === "," || text === "}")) {
      for (const at of places) group.ends.add(at);
      places = text === "," ? group.starts : group.ends;
      if (text === "}") groups.pop();
    } else places = afterWildcard(text, path, places);
    if (places.size === 0 && groups.length === 0) return false;
  }
  return [...places].some((at) => at === path.length || path[at] === "/");
}
