// `pcgen learn`. It outlasts a command's time limit and must end cleanly at an interrupt, so it runs as a service.

import { lessonsOf } from "../core/lessons/lessons.ts";
import type { Connection } from "../core/server/connection.ts";
import { type HostName, loadSettings } from "../core/settings/settings.ts";
import { answerEach } from "../engine/requests.ts";
import { allowance } from "../learning/spending.ts";
import { forgetFailedTrials } from "../learning/trial.ts";
import { Folders } from "../past/belonging.ts";
import { firstSetup } from "../past/first-setup.ts";
import type { Past } from "../past/past.ts";
import { HostPlan, type Step } from "./learn-plan.ts";
import { openScope } from "./open-scope.ts";
import { describe } from "./problem.ts";
import { projectOf } from "./project.ts";
import { eachPrompt } from "./prompts.ts";

interface Question {
  readonly kind: "plan";
  /** This connection's own, or one that pcgen is not set up in. */
  readonly host: HostName;
  readonly history: boolean;
  readonly retry: boolean;
  readonly dryRun: boolean;
  readonly manifests: readonly string[] | null;
}

type Request = Question | { readonly kind: "take"; readonly step: Step } | { readonly kind: "standing" };

export async function serveLearning(connection: Connection): Promise<void> {
  const { port, plan } = connection;
  const [plans, folders] = [new Map<HostName, HostPlan>(), new Folders(connection)];

  async function makePlan({ host, history, retry, dryRun, manifests }: Question, signal: AbortSignal) {
    const { facts } = await projectOf(connection);
    if (!facts.enabled) return facts;
    const offBy = connection.settings.learningOffBy ?? (await loadSettings(plan, host, port, {})).learningOffBy;
    if (offBy) return { ...facts, learningOffBy: offBy };
    const scope = await openScope(connection);
    if (retry && !dryRun) await forgetFailedTrials(port);
    const eachStored: Past["eachStored"] = (read) => eachPrompt(scope, read);
    const since = history ? await firstSetup(connection, manifests ?? []) : undefined;
    const past = since === undefined ? undefined : { connection, folders, firstSetup: since, eachStored };
    const made = new HostPlan(connection, host, past);
    plans.set(host, made);
    return { ...facts, ...(await made.make(signal, retry)), firstSetup: since && Math.floor(since) };
  }

  async function answer(request: Request, signal: AbortSignal): Promise<unknown> {
    if (request.kind === "plan") return makePlan(request, signal);
    if (request.kind === "take") return plans.get(request.step.host)?.take(request.step, signal);
    return { ...(await allowance(port)), waiting: (await (await lessonsOf(connection)).waiting()).length };
  }

  // One at a time, so that a request which was given up has let go of its lease before the next, and before the end.
  let working: Promise<unknown> = Promise.resolve();
  await answerEach<Request>((request, signal) => {
    const answering = working.then(() => answer(request, signal));
    working = answering.catch(() => {});
    return answering;
  }, describe);
  await working;
}
