//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"pcgen/e2e/internal/host"
	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

var contracts = flag.String("contracts", "", "a folder of contracts for TestContracts, in place of the embedded one")

var (
	refusal = regexp.MustCompile(`(recall|capture): the contract has no \w+`)
	leftOut = regexp.MustCompile(`(pc_\w+) is left out`)
)

// Each contract gives a plugin that works in the real hosts, or a refusal that names what it lacks.
func TestContracts(t *testing.T) {
	t.Parallel()
	dir := cmp.Or(*contracts, filepath.Join(sandbox.Root(), "openapi"))
	var files []string
	for _, pattern := range []string{"*.yaml", "*.yml", "*.json"} {
		found, err := filepath.Glob(filepath.Join(dir, pattern))
		sandbox.Must(t, err)
		files = append(files, found...)
	}
	if len(files) == 0 {
		t.Fatalf("%s has no YAML or JSON file", dir)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			home := sandbox.NewHome(t)
			result := home.Run(t, home.Dir, world.Binary(t), "generate", "--contract", file)
			if lacks := refusal.FindAllString(result.Stderr, -1); result.Code == 2 && lacks != nil {
				t.Logf("refused: %s", strings.Join(lacks, "; "))
				return
			}
			notes := result.OK(t).Stderr
			s := standIn(t, file)
			world.OneOf(t, host.Kinds, func(t *testing.T, kind host.Kind) {
				checkContract(t, world.New(t, kind, world.Options{Server: s, Settings: world.Briefed, Setup: []string{"--contract", file}}), notes)
			})
		})
	}
}

func checkContract(t *testing.T, w *world.World, notes string) {
	chat := w.Open(t, w.Project(t))
	turn := chat.Say(tabsQuestion)
	mustHave(t, "recall", recalled(turn), tabsDecision)
	mustEqual(t, "the status of a capture", w.Proxy.Await(t, proxy.Capture, tabsQuestion).Status, http.StatusOK)

	missing := leftOut.FindAllStringSubmatch(notes, -1)
	for _, tool := range missing {
		mustLack(t, "the model's request", turn.Last().Body, tool[1])
	}
	mustEqual(t, "tools that are offered or noted as left out", len(ours(turn.Last()))+len(missing), toolCount)
	for tool, args := range map[string]object{"pc_remember": tabsMemory, "pc_search": {"query": "style"}, "pc_memory_list": {}} {
		if turn.Last().Offers(tool) {
			succeeded(t, chat.Use(tool, args))
		}
	}
	t.Logf("%d tools", len(ours(turn.Last())))
}

// standIn is a Server that holds each request to the contract, and has one answer that serves for all.
func standIn(t *testing.T, file string) *server.Server {
	t.Helper()
	contract, err := openapi3.NewLoader().LoadFromFile(file)
	sandbox.Must(t, err)
	answer := prepared(tabsDecision)
	answer["position"], answer["scope_id"] = 1, "scp_only"
	for _, list := range []string{"hits", "results", "items", "entries"} {
		answer[list] = []any{}
	}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body any
		_ = json.NewDecoder(r.Body).Decode(&body) // The contract then refuses the lack of one.
		if operation := operationAt(contract, r); operation == nil {
			t.Errorf("the contract has no %s %s", r.Method, r.URL.Path)
		} else if operation.RequestBody != nil {
			if err := operation.RequestBody.Value.Content.Get("application/json").Schema.Value.VisitJSON(body); err != nil {
				t.Errorf("the contract refuses what was sent to %s: %v", r.URL.Path, err)
			}
		}
		proxy.Answer(http.StatusOK, answer)(w, r, nil)
	}))
	t.Cleanup(listener.Close)
	return &server.Server{API: sandbox.API{URL: listener.URL}}
}

var parameter = regexp.MustCompile(`\{\w+\}`)

func operationAt(contract *openapi3.T, r *http.Request) *openapi3.Operation {
	for _, template := range contract.Paths.InMatchingOrder() {
		operation := contract.Paths.Value(template).GetOperation(r.Method)
		if matches, _ := path.Match(parameter.ReplaceAllString(template, "*"), r.URL.Path); matches && operation != nil {
			return operation
		}
	}
	return nil
}
