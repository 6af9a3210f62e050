const encoder = new TextEncoder();

/** Tag characters spell text that no screen shows. A few of them make up a region's flag. */
export const invisibleText = /[\u{E0020}-\u{E007F}](?<!\u{1F3F4}[\u{E0020}-\u{E007F}]{1,7})/u;

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

export function codePoints(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

export async function sha256(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", encoder.encode(text)));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** FNV-1a. It is too short to give a text back, and quick enough for a whole conversation. */
export function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** At most `limit` code points, from both ends: a question stands before or after what is pasted with it. */
export function keepEnds(text: string, limit: number): string {
  if (text.length <= limit || (text.length <= 2 * limit && codePoints(text) <= limit)) return text;
  const head = Math.floor(limit / 2);
  const tail = limit - head - 1;
  const start = Array.from(text.slice(0, 2 * head)).slice(0, head);
  const end = tail > 0 ? Array.from(text.slice(-2 * tail)).slice(-tail) : [];
  return `${start.join("")}\n${end.join("")}`;
}

/** Outside text as one line that is safe on a terminal, of at most `limit` code points. */
export function oneLine(text: string, limit: number): string {
  // A lone space is left alone, as each replacement is slow in pcgen's engine.
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}]{2,}|(?! )[\s\p{Cc}\p{Bidi_Control}]/gu, " ").trim();
  if (line.length <= limit) return line;
  const start = Array.from(line.slice(0, 2 * limit + 2));
  return start.length > limit ? `${start.slice(0, limit - 1).join("")}…` : line;
}

/** The text after a byte order mark. Claude Code's TextDecoder does not read UTF-16. */
export function fromUtf16(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const unitAt = (_: unknown, at: number) => String.fromCharCode(view.getUint16(2 * at + 2, bytes[0] === 0xff));
  return Array.from({ length: bytes.length / 2 - 1 }, unitAt).join("");
}
