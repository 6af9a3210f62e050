export interface ServerUrl {
  /** With no final `/` or `/mcp`. */
  readonly base: string;
  readonly loopback: boolean;
  /** Plain HTTP to another machine. */
  readonly insecure: boolean;
}

/** For a host name as `URL` writes it. */
export const isLoopback = (hostname: string) => /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);

/** A Server's address, or what is wrong with it. The complaint never repeats the text, which may hold a password. */
export function parseServerUrl(text: string): ServerUrl | string {
  let url: URL;
  try {
    url = new URL(text);
  } catch {
    return "is not a URL such as http://127.0.0.1:8000";
  }
  if (url.protocol !== "http:" && url.protocol !== "https:") return "must start with http:// or https://";
  if (url.username || url.password) return "must not hold a user name or password";
  if (url.port === "0") return "must not have port 0";
  if (/[?#]/.test(text)) return "must not have a query or fragment";
  const loopback = isLoopback(url.hostname);
  const path = url.pathname.replace(/\/+$/, "").replace(/\/+mcp$/, "");
  return { base: url.origin + path, loopback, insecure: url.protocol === "http:" && !loopback };
}

export function isSameServer(text: string, server: ServerUrl): boolean {
  const other = parseServerUrl(text);
  return typeof other !== "string" && other.base === server.base;
}
