//go:build e2e

package score

import (
	"encoding/json"
	"maps"
	"os"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

const prefix = "POWERCONTEXT_OPENCODE_"

// A Trial is a Server that holds each set in a Scope, and a user who asks it.
type Trial struct {
	home   *sandbox.Home
	dir    string
	sets   []Set
	scopes []string
}

// Start gives the sets a Server of their own and loads them all, because BM25's statistics span a database's Scopes.
// With triggers pcgen imports the entries. Without, they are saved as any other client would.
func Start(t testing.TB, options server.Options, sets []Set, withTriggers bool) *Trial {
	t.Helper()
	s, home := server.Start(t, options), sandbox.NewHome(t)
	home.Link(t, "pcgen", world.Binary(t))
	maps.Copy(home.Env, map[string]string{
		prefix + "BASE_URL": s.URL,
		// A loaded machine must not look like a miss.
		prefix + "REQUEST_TIMEOUT_MS": "30000",
		prefix + "HTTP_BUDGET_MS":     "60000",
	})
	if options.Release != "" {
		home.Run(t, home.Dir, "pcgen", "setup", "opencode", "--server-url", s.URL, "--from-server").OK(t)
	}
	trial := &Trial{home: home, dir: home.Clone(t, world.Remote()), sets: sets}
	for _, set := range sets {
		scope := s.NewScope(t)
		trial.scopes = append(trial.scopes, scope)
		if withTriggers {
			home.Env[prefix+"SCOPE_ID"] = scope
			file := home.Path(set.Name + ".json")
			sandbox.Must(t, os.WriteFile(file, []byte(sandbox.JSON(map[string]any{"entries": set.Memories})), 0o600))
			home.Run(t, trial.dir, "pcgen", "memory", "import", "--host", "opencode", file).OK(t)
			continue
		}
		for _, entry := range set.Memories {
			s.Remember(t, scope, entry.Kind, entry.Text)
		}
	}
	return trial
}

// Run tries every prompt with a RECALL_MODE. An empty one is the default.
func (r *Trial) Run(t testing.TB, mode string) Results {
	t.Helper()
	if mode != "" {
		r.home.Env[prefix+"RECALL_MODE"] = mode
		defer delete(r.home.Env, prefix+"RECALL_MODE")
	}
	var results Results
	for i, set := range r.sets {
		r.home.Env[prefix+"SCOPE_ID"] = r.scopes[i]
		for _, prompt := range set.Prompts {
			output := r.home.Run(t, r.dir, "pcgen", "recall", "--host", "opencode", "--json", "--", prompt.Text).OK(t).Stdout
			var recalled struct {
				Block   *string
				Entries []Entry
			}
			if json.Unmarshal([]byte(output), &recalled) != nil || recalled.Block == nil {
				t.Fatalf("pcgen recall printed no block: %s", output)
			}
			results = append(results, Result{Set: set.Name, Prompt: prompt, Wanted: set.relevant(prompt), Block: *recalled.Block, Given: recalled.Entries})
		}
	}
	return results
}
