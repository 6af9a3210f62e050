package generator

import (
	"slices"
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
