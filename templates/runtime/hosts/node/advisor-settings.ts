// The advisor's settings: plugin options, then ocAdvisor's variables, then the policy.

import type { Candidate } from "../../advisor/models.ts";
import type { AdvisorToolRules } from "../../core/base/advisor-rules.ts";
import { isOff, isOn, type Options, type Warning } from "../../core/settings/settings.ts";

export interface AdvisorSettings {
  /** Empty when a bad value turns the advisor off. */
  readonly candidates: readonly Candidate[];
  readonly timeoutMs: number;
  readonly maxTranscriptChars: number;
  /** What the agent may choose from. Empty when it may not. */
  readonly efforts: readonly string[];
  readonly warnings: readonly Warning[];
}

const variables = {
  model: "OCADVISOR_MODEL",
  provider: "OCADVISOR_PROVIDER",
  variant: "OCADVISOR_VARIANT",
  timeoutMs: "OCADVISOR_TIMEOUT_MS",
  maxTranscriptChars: "OCADVISOR_MAX_TRANSCRIPT_CHARS",
  agentEffort: "OCADVISOR_AGENT_EFFORT",
} as const;

/** A value that the user gave, under the name that they used. */
interface Given<T = unknown> {
  readonly name: string;
  readonly value: T;
  readonly isOption: boolean;
}

const modelForm = /^(?:([^/#\s]+)\/)?([^/#\s][^#\s]*)(?:#([^#\s]+))?$/;
const nameForm = /^[^/#,\s]+$/;
/** A longer delay overflows a timer, which then fires at once. */
const maxNumber = 2 ** 31 - 1;

function parseModel(text: string) {
  const [, provider, id = "", variant] = modelForm.exec(text) ?? [];
  return { provider, id, variant };
}

function candidatesOf(
  rules: AdvisorToolRules,
  [model, provider, variant]: readonly (Given<string> | undefined)[],
): Candidate[] {
  const listed = rules.models.map(parseModel);
  const named = model && parseModel(model.value);
  // A setting of its own overrides a part of `model`, except that a variable never overrides an option.
  const part = (own: Given<string> | undefined, inModel: string | undefined) =>
    inModel && model?.isOption && !own?.isOption ? inModel : (own?.value ?? inModel);
  const chosenProvider = part(provider, named?.provider);
  const chosenVariant = part(variant, named?.variant);
  const entries = named ? [{ ...listed[0], id: named.id }] : listed;
  // A gateway's ids hold a slash themselves, so what looked like a provider may be part of the id.
  if (named?.provider && chosenProvider !== named.provider) {
    entries.push({ ...listed[0], id: `${named.provider}/${named.id}` });
  }
  return entries.map((entry) => {
    const effort = chosenVariant ?? entry.variant;
    const variant = effort?.toLowerCase() === "none" ? undefined : effort;
    return { provider: chosenProvider ?? entry.provider ?? "", id: entry.id, variant };
  });
}

function effortsOf(value: unknown, usual: readonly string[]): readonly string[] | undefined {
  if (isOn(value)) return usual;
  if (isOff(value)) return [];
  const list: unknown = typeof value === "string" ? value.split(",") : value;
  if (!Array.isArray(list) || list.some((item) => typeof item !== "string")) return undefined;
  const names = list.map((item: string) => item.trim()).filter(Boolean);
  return names.every((name) => nameForm.test(name)) ? [...new Set(names)] : undefined;
}

export function advisorSettings(
  rules: AdvisorToolRules,
  options: Options,
  env: { readonly [name: string]: string | undefined },
): AdvisorSettings {
  const warnings: Warning[] = [];
  let isBroken = false;

  function find(key: keyof typeof variables): Given | undefined {
    const option = key === "variant" && options[key] === null ? "none" : options[key];
    const places = [
      { name: `The plugin option ${key}`, value: option, isOption: true },
      { name: variables[key], value: env[variables[key]], isOption: false },
    ];
    return places
      .map((place) => ({ ...place, value: typeof place.value === "string" ? place.value.trim() : place.value }))
      .find(({ value }) => (value ?? "") !== "");
  }
  /** Without `instead`, the advisor is off: it must not send more, or elsewhere, than the user meant. */
  function refuse({ name }: Given, rule: string, instead?: string): undefined {
    warnings.push({ setting: name, message: `${name} must be ${rule}, so ${instead ?? "the advisor is off"}.` });
    isBroken ||= instead === undefined;
  }
  function text(key: keyof typeof variables, form: RegExp, rule: string): Given<string> | undefined {
    const given = find(key);
    if (!given) return undefined;
    const { value } = given;
    return typeof value === "string" && form.test(value) ? { ...given, value } : refuse(given, rule);
  }
  function number(key: "timeoutMs" | "maxTranscriptChars", min: number, max: number, instead?: string): number {
    const given = find(key);
    if (!given) return rules[key];
    const value = /^\d+$/.test(String(given.value)) ? Number(given.value) : Number.NaN;
    if (!(value >= min && value <= max)) refuse(given, `a whole number from ${min} to ${max}`, instead);
    return value >= min && value <= max ? value : rules[key];
  }

  const candidates = candidatesOf(rules, [
    text("model", modelForm, "a model's id, or provider/model#variant"),
    text("provider", nameForm, "a provider's id"),
    text("variant", nameForm, 'a variant\'s name, or "none"'),
  ]);
  const timeoutMs = number("timeoutMs", 1, maxNumber, `the default of ${rules.timeoutMs} ms applies`);
  const maxTranscriptChars = number("maxTranscriptChars", 0, maxNumber);
  const agentEffort = find("agentEffort") ?? { name: "", value: rules.agentEffort, isOption: false };
  const efforts =
    effortsOf(agentEffort.value, rules.efforts) ??
    refuse(agentEffort, "true, false or a list of efforts", "the agent cannot choose one") ??
    [];
  return { candidates: isBroken ? [] : candidates, timeoutMs, maxTranscriptChars, efforts, warnings };
}
