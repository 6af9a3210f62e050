// What a Git remote names, whichever way it is written.

import { withoutDots } from "../base/paths.ts";
import { isLoopback } from "../base/url.ts";

export interface Address {
  readonly isSsh: boolean;
  /** The login, for SSH. */
  readonly user: string;
  readonly host: string;
  readonly port: string;
  /** Without a slash in front, it starts in the login's home. */
  readonly path: string;
}

const urlForm = /^(?:git\+)?(https?|ssh|git)(?:\+git)?:\/\/(?:([^/]*)@)?(\[.+\]|[^:/]+)(?::(\d*))?(\/[^?#]*)/i;
/** Git takes `user:password@host/path` for SSH, but it is a URL that has lost its scheme. */
const schemelessForm = /^[^/@:]+:[^/]*@[^:/@]+(?::\d+)?\//;
/** A drive letter is a folder on this machine, not a host. */
const shortForm = /^(?![A-Za-z]:[\\/])(?:([^/\s]+)@)?(\[.+\]|[^:/\s@]+):(?!\/\/)(.+)$/;

const otherNames: Readonly<Record<string, string>> = {
  "ssh.github.com": "github.com",
  "www.github.com": "github.com",
  "altssh.gitlab.com": "gitlab.com",
  "altssh.bitbucket.org": "bitbucket.org",
};
const publicForges =
  /(^|\.)(github\.com|ghe\.com|gitlab\.com|bitbucket\.org|codeberg\.org|dev\.azure\.com|visualstudio\.com)$/;
/** The logins that a forge's users all share. Any other is a person's own account. */
const sharedLogins = /^_?(git([^a-z].*|ea|lab.*|olite\d*|osis|user)?|forgejo|gogs|vcs|scm|org-\d+)$/;
/** The web's own ports, and those that Gitea and Bitbucket Server come with. Another may be another forge. */
const usualPorts = ["", "80", "443", "3000", "7990", "9418"];

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Undefined for a folder, and for a transport that names no host. */
export function addressOf(remote: string): Address | undefined {
  const text = remote.trim().replace(/^\w+::/, "");
  const [, scheme, login = "", host = "", port = "", path = ""] =
    urlForm.exec(schemelessForm.test(text) ? `https://${text}` : text) ?? [];
  if (scheme) return { isSsh: /ssh/i.test(scheme), user: login.replace(/:.*/, ""), host, port, path: decoded(path) };
  const [, user = "", name, place] = shortForm.exec(text) ?? [];
  return name && place ? { isSsh: true, user: user.replace(/:.*/, ""), host: name, port: "", path: place } : undefined;
}

const isPublicForge = (host: string) => publicForges.test(host.toLowerCase());

/** The login whose home the path starts in, when that is a person's own. */
export function ownerOf({ isSsh, user, host, path }: Address): string | undefined {
  const isInHome = /^(?:\/?~\/|[^/~])/.test(path);
  return isSsh && isInHome && user && !isPublicForge(host) && !sharedLogins.test(user) ? user : undefined;
}

function hostOf(written: string): string | undefined {
  try {
    const host = new URL(`https://${written}`).hostname.replace(/\.$/, "");
    return Object.hasOwn(otherNames, host) ? otherNames[host] : host;
  } catch {
    return undefined;
  }
}

function pathOf(address: Address): string {
  const owner = ownerOf(address);
  const inHome = (_: string, user: string) => (sharedLogins.test(user) ? "" : `~${user}/`);
  const path = address.path
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^\/?~\//, "");
  const isFolder = address.isSsh && !isPublicForge(address.host);
  const names = (isFolder ? path.replace(/^\/(?:home|Users)\/([^/]+)\//, inHome) : path).split("/");
  const segments = withoutDots(owner ? [`~${owner}`, ...names] : names);
  return segments.join("/").replace(/\/?\.git$/i, "");
}

/** Azure DevOps and Bitbucket Server have one path for SSH and another for the web. */
function withOnePath(place: string): string {
  return place
    .replace(/^(?:ssh\.dev\.azure|vs-ssh\.visualstudio)\.com\/v3\/(.+)\/([^/]+)$/i, "dev.azure.com/$1/_git/$2")
    .replace(/^([^./]+)\.visualstudio\.com\/(?:defaultcollection\/)?/i, "dev.azure.com/$1/")
    .replace(/^(dev\.azure\.com\/[^/]+)\/_git\/([^/]+)$/i, "$1/$2/_git/$2")
    .replace(/^([^/]+)\/(?:bitbucket\/|stash\/)?scm\/([^/]+\/[^/]+)$/i, (whole, host: string, path: string) =>
      isPublicForge(host) ? whole : `${host.replace(/:\d+$/, "")}/${path}`,
    );
}

/** `<host>/<path>`, the same for each way to write one repository, but for the case of its letters. */
export function placeOf(address: Address): string | undefined {
  const [host, path] = [hostOf(address.host), pathOf(address)];
  if (!host || !path) return undefined;
  // On this machine, only the port tells one tunnel or container from another.
  const keepsPort = isLoopback(host)
    ? !["", "22", "80", "443"].includes(address.port)
    : !address.isSsh && !usualPorts.includes(address.port);
  return withOnePath(`${host}${keepsPort ? `:${address.port}` : ""}/${path}`);
}
