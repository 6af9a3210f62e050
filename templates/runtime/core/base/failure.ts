import type { Json } from "./plan.ts";

const phrases = {
  unreachable: "no connection could be made",
  untrusted: "its certificate is not trusted",
  broken: "the connection broke",
  timeout: "no answer came in time",
  aborted: "the call was cancelled",
  redirect: "the answer was a redirect, which is never followed",
  oversized: "the answer was over 1 MiB",
  invalid_reply: "the answer was not what the contract describes",
  unknown_route: "the Server does not know this operation",
  refused: "the Server refused",
  not_a_server: "what answers there is not a PowerContext Server",
  not_yours: "what answers there is not your own Server",
  no_project: "the project cannot be identified",
} as const;

export interface Answer {
  readonly status: number;
  readonly code?: string | undefined;
  readonly requestId?: string | undefined;
  /** The reply's `error` object. It may repeat what was sent, so it is never logged. */
  readonly error?: Json | undefined;
}

/** Why a request gave no result. The message holds nothing that was sent, so it is safe to show and to log. */
export class Failure extends Error {
  readonly kind: keyof typeof phrases;
  readonly answer: Answer | undefined;
  /** It came before the request could leave. */
  isEarly = false;
  /** The Port's own words for an exchange that broke off. Only pcgen's commands show them. */
  transport: string | undefined;

  constructor(kind: keyof typeof phrases, answer?: Answer, reason?: string) {
    const facts = answer
      ? [`HTTP ${answer.status}`, answer.code, answer.requestId && `request ${answer.requestId}`]
      : [reason];
    super(answer || reason ? `${phrases[kind]}: ${facts.filter(Boolean).join(", ")}` : phrases[kind]);
    this.kind = kind;
    this.answer = answer;
  }

  /** Anything thrown on the way to the Server, with any foreign message left behind. */
  static from(error: unknown): Failure {
    return error instanceof Failure ? error : new Failure("broken");
  }

  get code(): string {
    return this.answer?.code ?? this.kind;
  }

  get isMissingScope(): boolean {
    return this.answer?.status === 404 && this.answer.code === "scope_not_found";
  }

  /** The Server lacks the operation, or something that the request asks of it. */
  get isUnsupported(): boolean {
    return this.kind === "unknown_route" || this.answer?.status === 422;
  }

  /** What the request meant to change was changed by somebody else. */
  get isConflict(): boolean {
    return !this.isGranting && [409, 412].includes(this.answer?.status ?? 0);
  }

  /** The Server refused what this one request holds: it would refuse it again, and may well take the next. */
  get isAboutContent(): boolean {
    if (this.isEarly || this.isGranting || this.kind !== "refused") return false;
    return [400, 409, 413, 422].includes(this.answer?.status ?? 0);
  }

  /** With access control on, the Server refuses to grant rights, as for a new Scope, while it grants any others. */
  get isGranting(): boolean {
    return this.code === "binding-version";
  }

  get isMissingArtifact(): boolean {
    return this.answer?.status === 404 && this.answer.code === "artifact_not_found";
  }

  /** The Server may have carried the request out all the same. */
  get isUncertain(): boolean {
    if (this.isEarly) return false;
    if (this.kind === "refused") return [500, 502, 504].includes(this.answer?.status ?? 0);
    return ["broken", "timeout", "aborted", "oversized", "invalid_reply"].includes(this.kind);
  }
}
