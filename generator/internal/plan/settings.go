package plan

import (
	"math"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
	"pcgen/generator/internal/policy"
	"pcgen/generator/internal/schema"
)

// Setting is a value that the plugin reads from the environment.
type Setting struct {
	Name    string
	Default *document.Node
	// Min and Max are nil unless it is a number.
	Min, Max *document.Node
	// Choices are nil unless it is one of a few words.
	Choices []string
	Meaning string
	// Variables follow a host's prefix, and Shared is the whole name of one that all hosts read last.
	Variables []string
	Shared    string
	InPolicy  bool
}

func settings(p *policy.Policy) []Setting {
	fixed := func(name string, value any, variables, shared, meaning string) Setting {
		return Setting{Name: name, Default: document.From(value), Meaning: meaning, Variables: strings.Fields(variables), Shared: shared}
	}
	tunable := func(name, variables string) Setting {
		rule := p.Schema.Get("properties", "settings", "properties", name)
		return Setting{
			Name: name, Default: p.Root.Get("settings", name), Min: rule.Get("minimum"), Max: rule.Get("maximum"),
			Choices: rule.Get("enum").Strings(), Meaning: rule.Get("description").Text, Variables: strings.Fields(variables), InPolicy: true,
		}
	}
	return []Setting{
		fixed("baseUrl", "http://127.0.0.1:8000", "BASE_URL SERVER_URL ENDPOINT", "POWERCONTEXT_CLIENT_SERVER_URL", "The Server's address."),
		fixed("allowInsecureHttp", false, "ALLOW_INSECURE_HTTP", "POWERCONTEXT_CLIENT_ALLOW_INSECURE_HTTP", "Allows plain HTTP to another machine."),
		fixed("authorization", "", "AUTHORIZATION", "", "The whole Authorization header, such as Bearer TOKEN."),
		fixed("scopeId", "", "SCOPE_ID", "", "An existing Scope, in place of the project's own."),
		tunable("capturePrompts", "CAPTURE_PROMPTS"),
		tunable("learn", "LEARN"),
		tunable("flushOnCapture", "FLUSH_ON_CAPTURE"),
		tunable("notices", "NOTICES"),
		tunable("requestTimeoutMs", "REQUEST_TIMEOUT_MS REQUEST_TIMEOUT_SECONDS"),
		tunable("httpBudgetMs", "HTTP_BUDGET_MS HTTP_BUDGET_SECONDS"),
		tunable("modelTimeoutMs", "MODEL_TIMEOUT_MS"),
		tunable("recallMode", "RECALL_MODE"),
		tunable("maxBytes", "MAX_BYTES"),
		tunable("briefBytes", "BRIEF_BYTES"),
		tunable("flushMaxCalls", "FLUSH_MAX_CALLS"),
	}
}

// clampSetting keeps a number setting, with its range, inside what the contract admits for it.
func (p *Plan) clampSetting(name string, rule *schema.Schema) {
	s := &p.Settings[slices.IndexFunc(p.Settings, func(s Setting) bool { return s.Name == name })]
	for _, value := range []**document.Node{&s.Default, &s.Min, &s.Max} {
		if number := (*value).Float(); rule.Maximum != nil && number > *rule.Maximum {
			*value = document.From(math.Floor(*rule.Maximum))
		} else if rule.Minimum != nil && number < *rule.Minimum {
			*value = document.From(math.Ceil(*rule.Minimum))
		}
	}
}

// Env lists the setting's variables on the host with this prefix, in the order in which they count.
func (s Setting) Env(prefix string) (names []string) {
	for _, variable := range s.Variables {
		names = append(names, prefix+variable)
	}
	if s.Shared != "" {
		names = append(names, s.Shared)
	}
	return names
}

// Default is a setting's value when the environment names none.
func (p *Plan) Default(name string) *document.Node {
	for _, s := range p.Settings {
		if s.Name == name {
			return s.Default
		}
	}
	return nil
}
