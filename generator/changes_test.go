package generator

import (
	"fmt"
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

func TestDiffCoversTheLookups(t *testing.T) {
	const search = "/v1/scopes/{scope_id}/artifacts/{family}/search"
	remove := func(object *document.Node, key string) {
		at := slices.Index(object.Names(), key)
		object.Keys, object.Items = slices.Delete(object.Keys, at, at+1), slices.Delete(object.Items, at, at+1)
	}
	schema := func(root *document.Node, name string) *document.Node { return root.Get("components", "schemas", name) }
	for want, edit := range map[string]func(root *document.Node){
		"break rerouted recall: POST " + search + " is now POST /v2/{scope_id}/{family}": func(root *document.Node) {
			root.Get("paths").Put("/v2/{scope_id}/{family}", root.Get("paths", search))
			remove(root.Get("paths"), search)
		},
		"break feature-removed recall: search_artifacts has no admission": func(root *document.Node) {
			remove(schema(root, "SearchArtifactsRequest").Get("properties"), "admission")
		},
		"break feature-removed recall: the reply of search_artifacts has no results[].artifact_id": func(root *document.Node) {
			remove(schema(root, "ArtifactSearchItem").Get("properties"), "artifact_id")
		},
		"break reply-changed briefing: the reply may now lack items[].text": func(root *document.Node) {
			schema(root, "AtomicMemoryRecord").Put("required", document.From([]string{"artifact", "kind"}))
		},
		"break reply-changed recall: the reply's artifact.revision can now hold values that the plugin does not know": func(root *document.Node) {
			property(root, "ArtifactReference", "revision").Put("type", document.From("string"))
		},
	} {
		changes, err := Diff(Input{}, changed(t, edit), Input{})
		if !slices.ContainsFunc(changes.Findings, func(f Finding) bool { return f.Level+" "+f.ID+" "+f.Subject+": "+f.Detail == want }) {
			t.Errorf("want %q, got %v, %v", want, changes.Findings, err)
		}
	}

	unread := changed(t, func(root *document.Node) { remove(schema(root, "ArtifactSearchItem").Get("properties"), "lineage") })
	if changes, err := Diff(Input{}, unread, Input{}); err != nil || len(changes.Findings) > 0 {
		t.Errorf("a field that nothing reads: %v, %v", changes.Findings, err)
	}
	older := changed(t, func(root *document.Node) { remove(root.Get("paths"), search) })
	changes, err := Diff(older, Input{}, Input{})
	if want := []Finding{{ID: "feature-added", Level: "info", Subject: "recall", Detail: "can now use POST " + search}}; !slices.Equal(changes.Findings, want) {
		t.Errorf("a new search: %v, %v", changes.Findings, err)
	}
}

func TestAPolicyChangesTheLookups(t *testing.T) {
	lookups := mustNew(t, Input{}, policyOf(`lookups:
  hybridSearch: []
  constraints: [{id: list_atomic_memories, pin: {kind: rule}, reply: {items: items, text: text}}]`)).plan.Lookups
	if _, has := lookups["hybridSearch"]; has || len(lookups) != len(mustNew(t, Input{}, Input{}).plan.Lookups)-1 {
		t.Errorf("the plan has %d lookups, hybridSearch among them: %v", len(lookups), has)
	}
	if got := document.From(lookups["constraints"].Fields).JSON(); !strings.Contains(got, `{"at":["body","kind"],"value":"rule"}`) {
		t.Errorf("constraints sends %s", got)
	}
	for policy, want := range map[string]string{
		"{id: remember_memory, reply: {items: records, text: text}}":    "remember_memory writes",
		"{id: flush_memory, reply: {items: a, text: b}}":                "flush_memory writes",
		"{id: approve_candidate, reply: {items: a, text: b}}":           "can never be a tool",
		"{id: list_scopes, reply: {items: items, text: title}}":         "could read another project's memory",
		"{id: search_memory, reply: {items: hits, text: memory.text}}":  "requires query, which the plugin does not send",
		"{id: list_atomic_memories, reply: {items: items}}":             `entries needs the place of "text"`,
		"{id: list_atomic_memories, reply: {items: items, text: body}}": "has no items[].body",
		"{id: list_atomic_memorise, reply: {items: items, text: text}}": `Did you mean "list_atomic_memories"?`,
	} {
		if _, err := New(Input{}, policyOf("lookups: {entries: ["+policy+"]}"), Saved{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", policy, err, want)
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

func TestAnOperationThatWouldBeMisreadIsRefused(t *testing.T) {
	const id = "{name: id, in: path, required: true, schema: {type: string}}"
	for fields, want := range map[string]string{
		"parameters: [" + id + "], x-team: red":     "pc_odd takes no scope_id",
		"parameters: [" + id + "], requestbody: {}": `an operation has no field "requestbody"`,
		"parameters: " + id:                         `"parameters" must have the type array`,
		"parameters: []":                            "odd declares no parameter for {id}",
		"parameters: [" + id + ", {name: Id, in: path, schema: {type: string}}]": `no place for the path parameter "Id"`,
		"parameters: [" + id + ", {name: q, in: query, mandatory: true}]":        `a parameter has no field "mandatory"`,
		"parameters: [" + id + ", {name: q, in: query, required: 'true'}]":       `"required" must have the type boolean`,
		"parameters: [{name: id, in: path, style: form}]":                        "in a style that the plugin cannot send",
	} {
		item, err := document.Parse("", []byte("get: {operationId: odd, responses: {'200': {description: ''}}, "+fields+"}"))
		if err != nil {
			t.Fatal(err)
		}
		contract := changed(t, func(root *document.Node) { root.Get("paths").Put("/v1/odd/{id}", item) })
		g, err := New(contract, policyOf("tools: {pc_odd: {description: Odd., operations: [odd]}}"), Saved{})
		said := fmt.Sprint(err)
		if err == nil {
			said = strings.Join(g.Notes(), "\n")
		}
		if !strings.Contains(said, want) {
			t.Errorf("%s: got %q, want %q", fields, said, want)
		}
	}
}
