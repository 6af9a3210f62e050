package generator

import (
	"slices"
	"strings"
	"testing"

	"pcgen/generator/internal/document"
)

// changed is the embedded contract after an edit.
func changed(t *testing.T, edit func(root *document.Node)) Input {
	t.Helper()
	c, err := parseContract(Input{})
	if err != nil {
		t.Fatal(err)
	}
	edit(c.Root)
	return Input{"changed.json", []byte(c.Root.JSON())}
}

func property(root *document.Node, schema, name string) *document.Node {
	return root.Get("components", "schemas", schema, "properties", name)
}

func TestRecallAsksForNoMoreThanTheContractAllows(t *testing.T) {
	contract := changed(t, func(root *document.Node) {
		property(root, "PrepareContextRequest", "max_bytes").Put("maximum", document.From(4000))
	})
	for _, s := range mustNew(t, contract, Input{}).plan.Settings {
		if s.Name == "maxBytes" && s.Min.JSON()+" "+s.Default.JSON()+" "+s.Max.JSON() != "512 4000 4000" {
			t.Errorf("from %s to %s, by default %s", s.Min.JSON(), s.Max.JSON(), s.Default.JSON())
		}
	}
}

func TestTheModelIsOfferedOnlyChoicesThatTheContractAllows(t *testing.T) {
	for want, allowed := range map[string][]string{`["decision"]`: {"decision", "fact"}, `["fact","rule"]`: {"fact", "rule"}} {
		contract := changed(t, func(root *document.Node) {
			property(root, "RememberMemoryRequest", "kind").Put("enum", document.From(allowed))
		})
		offered := mustNew(t, contract, Input{}).plan.Tool("pc_remember").Shown.Properties.Get("kind").Enum
		if got := (&document.Node{Kind: document.Array, Items: offered}).JSON(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnOddPathThatNothingUsesIsIgnored(t *testing.T) {
	want := mustNew(t, Input{}, Input{})
	for _, path := range []string{"/v1/things#archive", "/v1/things?all", "/v1/größen", "/a b", "/../admin", "@other.test/x"} {
		contract := changed(t, func(root *document.Node) {
			root.Get("paths").Put(path, document.From(map[string]map[string]string{"get": {"operationId": "odd"}}))
		})
		if got := mustNew(t, contract, Input{}); got.origin.Build != want.origin.Build || !slices.Equal(got.plan.Operations, want.plan.Operations) {
			t.Errorf("%s changes the plugin or the routes", path)
		}
		_, err := New(contract, policyOf("tools: {pc_odd: {description: Odd., operations: [odd]}}"), Saved{})
		if err == nil || !strings.Contains(err.Error(), "is not a plain path") {
			t.Errorf("a tool on %s: %v", path, err)
		}
	}
}

func TestDiffReportsAServerURLThatIsGone(t *testing.T) {
	// served lists servers for the whole API, for the path of pc_search, and for the operation of recall.
	type served struct{ api, path, operation string }
	contract := func(s served) Input {
		return changed(t, func(root *document.Node) {
			for object, list := range map[*document.Node]string{
				root: s.api, root.Get("paths", "/v1/memory/search"): s.path, root.Get("paths", "/v1/context/prepare", "post"): s.operation,
			} {
				if servers, _ := document.Parse("", []byte(list)); list != "" {
					object.Put("servers", servers)
				}
			}
		})
	}
	const v1, v2 = "[{url: /v1}]", "[{url: /v2}]"
	for name, c := range map[string]struct {
		was, is  served
		subjects string
	}{
		"another URL":                            {served{api: v1}, served{api: v2}, "server"},
		"a first URL":                            {served{}, served{api: v1}, "server"},
		"another default":                        {served{api: v1}, served{api: "[{url: '/{title}', variables: {title: {default: v2}}}]"}, "server"},
		"a path and an operation that move away": {served{api: v1}, served{v1, v2, v2}, "pc_prepare_context pc_search recall"},
		"the same URL in other words":            {served{api: v1}, served{api: "[{url: '/{title}/', description: New, variables: {title: {default: v1}}}]"}, ""},
		"one more URL":                           {served{api: v1}, served{api: "[{url: /v2}, {url: /v1}]"}, ""},
	} {
		pulled, err := WireFacts(contract(c.is))
		if err != nil {
			t.Fatal(err)
		}
		changes, err := Diff(contract(c.was), Input{"pulled", pulled}, Input{})
		var subjects []string
		for _, f := range changes.Findings {
			subjects = append(subjects, f.Subject)
		}
		if slices.Sort(subjects); err != nil || strings.Join(subjects, " ") != c.subjects {
			t.Errorf("%s: %v, %v", name, changes.Findings, err)
		}
	}
}

func TestDiffLevels(t *testing.T) {
	reroute := func(root *document.Node) *document.Node {
		old := root.Get("paths", "/v1/memory/search")
		fresh, _ := parseContract(Input{})
		root.Get("paths").Put("/v2/search", fresh.Root.Get("paths", "/v1/memory/search"))
		old.Get("post").Put("operationId", document.From("old_search"))
		return old.Get("post")
	}
	for name, c := range map[string]struct {
		edit      func(root *document.Node)
		id, level string
	}{
		"an old route that still works": {func(root *document.Node) { reroute(root) }, "rerouted", "warn"},
		"an old route with another body": {func(root *document.Node) {
			reroute(root).Put("requestBody", root.Get("paths", "/v1/memory/remember", "post", "requestBody"))
		}, "rerouted", "break"},
		"a shorter scope id": {func(root *document.Node) {
			property(root, "SearchMemoryRequest", "scope_id").Put("maxLength", document.From(100))
		}, "argument-narrowed", "warn"},
		"a scope id of another type": {func(root *document.Node) {
			property(root, "SearchMemoryRequest", "scope_id").Put("type", document.From("integer"))
		}, "argument-narrowed", "break"},
	} {
		changes, err := Diff(Input{}, changed(t, c.edit), Input{})
		if !slices.ContainsFunc(changes.Findings, func(f Finding) bool { return f.Subject == "pc_search" && f.ID == c.id && f.Level == c.level }) {
			t.Errorf("%s: %v, %v", name, changes.Findings, err)
		}
	}
}
