// The advisor's rules for unit tests, so that they do not change with the policy.

import type { AdvisorRules } from "../core/base/advisor-rules.ts";

const shared = { memoryBytes: 3000, description: "Ask.", questionHelp: "What?", system: "You advise." };

export const advisor: AdvisorRules = {
  enabled: false,
  opencode: {
    ...shared,
    models: ["first/wise#max", "second/vendor/sage#high"],
    timeoutMs: 300_000,
    maxTranscriptChars: 0,
    agentEffort: false,
    efforts: ["high", "xhigh", "max"],
    maxCallsPerTurn: 0,
    maxCallsPerSession: 0,
    instruction: "Call the advisor.",
    modes: { general: "Judge.", plan: "Plan.", debug: "Debug.", review: "Review." },
  },
  "claude-code": {
    ...shared,
    model: "opus",
    effort: "high",
    maxTokens: 2048,
    timeoutMs: 120_000,
    maxContextBytes: 24_000,
    maxCallsPerTurn: 3,
    maxCallsPerSession: 20,
  },
};
