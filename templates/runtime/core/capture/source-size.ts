// A Server with a model reads a Source whole, within 24,000 tokens by its own estimate. One that is larger stops the
// extraction of its Scope for good.

/** The rest is left for the Server's instructions. */
export const maxSourceTokens = 16_000;

/** The Server counts the text as JSON, with four ASCII characters or one other to a token. */
function tokensOf(letter: string): number {
  if (letter > "\x7f") return 1;
  if (letter >= " ") return letter === '"' || letter === "\\" ? 0.5 : 0.25;
  return "\n\r\t".includes(letter) ? 0.5 : 1.5;
}

/** The text in parts that each fit, cut at the end of a line where there is one near. */
export function fittingParts(text: string): string[] {
  if (text.length * 1.5 <= maxSourceTokens) return [text];
  let [end, tokens] = [0, 0];
  for (const letter of text) {
    tokens += tokensOf(letter);
    if (tokens > maxSourceTokens) break;
    end += letter.length;
  }
  if (end === text.length) return [text];
  const lineEnd = text.lastIndexOf("\n", end - 1) + 1;
  const cut = lineEnd > end * 0.8 ? lineEnd : end;
  return [text.slice(0, cut), ...fittingParts(text.slice(cut))];
}
