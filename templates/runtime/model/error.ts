export type ErrorType =
  | "insufficient_credit"
  | "rate_limit"
  | "invalid_input"
  | "invalid_effort"
  | "context_overflow"
  | "empty_reply"
  | "aborted"
  | "timeout"
  | "auth"
  | "model_unavailable"
  | "provider_unavailable"
  | "no_transcript"
  | "no_session"
  | "api_error";

/** A request to a model that failed, or could not be made. The message is for the agent or the user. */
export class ModelError extends Error {
  readonly type: ErrorType;

  constructor(type: ErrorType, message: string, options?: ErrorOptions) {
    super(message, options);
    this.type = type;
  }
}

/** First, as providers send these under statuses that mean something else. */
const byText: readonly [ErrorType, RegExp][] = [
  ["insufficient_credit", /credit balance|insufficient.(credit|quota|funds|balance)|exceeded your current quota/i],
  ["context_overflow", /prompt is too long|context.(length|window|overflow)|input is too long/i],
];

const byStatus: { readonly [status: number]: ErrorType } = {
  401: "auth",
  402: "insufficient_credit",
  403: "auth",
  404: "model_unavailable",
  413: "context_overflow",
  429: "rate_limit",
};

/** For a host that does not pass the status on. */
const withoutStatus: readonly [ErrorType, RegExp][] = [
  ["rate_limit", /rate.?limit|too many requests/i],
  ["auth", /unauthori[sz]ed|authenticat|api.?key|ProviderAuth/i],
  ["provider_unavailable", /(unable to|cannot) connect|ECONNREFUSED|ENOTFOUND/i],
];

/** Names the type of a provider's failure. */
export function providerError(message: string, status?: number): ModelError {
  const match = (forms: typeof byText) => forms.find(([, form]) => form.test(message))?.[0];
  const type = match(byText) ?? (status === undefined ? match(withoutStatus) : byStatus[status]) ?? "api_error";
  return new ModelError(type, status === undefined ? message : `HTTP ${status}: ${message}`);
}

/** Rejects as soon as the signal fires, whether or not the work stops. */
export function until<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}
