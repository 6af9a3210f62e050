//go:build e2e

package e2e

import (
	"encoding/json"
	"net/http"
	"testing"

	"pcgen/e2e/internal/proxy"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
)

func TestAProjectJoinsAnotherScope(t *testing.T) {
	t.Parallel()
	s := world.DefaultServer(t)
	p, team := newPerson(t, s), s.NewScope(t)
	scope := func(code int, args ...string) (result any) {
		t.Helper()
		ran := p.run(append([]string{"scope", "--json"}, args...)...)
		mustEqual(t, "the exit code of "+ran.Command+"\n"+ran.Stdout, ran.Code, code)
		sandbox.Must(t, json.Unmarshal([]byte(ran.Stdout), &result))
		return result
	}
	s.Remember(t, team, "decision", portDecision)
	p.add(portDecision)
	p.add("--pin", "--kind", "constraint", "--when", "whitespace", "--path", "web", tabsDecision)
	p.memory("forget", p.add("Given up long ago"))
	const secret = "DB_PASSWORD=k8Zr41mQx"
	own := sandbox.Text(scope(0), "scope_id")
	s.Remember(t, own, "decision", secret)
	before := p.entries("--all")

	mustHave(t, "an unknown Scope", sandbox.JSON(scope(2, "--join", "scp_absent")), "has no Scope")
	mustHave(t, "a dry run of --bind", sandbox.JSON(scope(2, "--bind", team, "--dry-run")), "need --join")
	p.home.Env["POWERCONTEXT_OPENCODE_SCOPE_ID"] = own
	mustHave(t, "a join under the variable", sandbox.JSON(scope(2, "--join", team)), "would outrank")
	delete(p.home.Env, "POWERCONTEXT_OPENCODE_SCOPE_ID")

	writes := p.proxy.Count("/v1/memory/remember")
	mustHave(t, "a dry run", p.run("scope", "--join", team, "--dry-run").Stdout, tabsDecision, "Would import 1 entry. Already there: 1. Refused: 1.")
	mustEqual(t, "its writes", p.proxy.Count("/v1/memory/remember"), writes)

	// Neither a failure nor an entry that is refused may leave anything behind in a Scope that is no longer used.
	p.proxy.Inject("/v1/memory/remember", proxy.Answer(http.StatusInternalServerError, object{}))
	mustHave(t, "a join that is cut off", sandbox.JSON(scope(1, "--join", team)), `"joined":false`, "again")
	p.proxy.Heal(t)
	refused := scope(1, "--join", team)
	mustLack(t, "the refusal", sandbox.JSON(refused), "k8Zr41mQx")
	mustEqual(t, "the Scope after both", sandbox.Text(scope(0), "scope_id"), own)
	mustEqual(t, "its entries", p.entries("--all"), before)

	p.memory("forget", sandbox.Text(refused, "refused", 0, "place")[len("entry:"):])
	mustHave(t, "the join", p.run("scope", "--join", team).OK(t).Stdout, "Already there: 2.", "now uses "+team, "--bind "+own)
	mustHave(t, "a second join", p.run("scope", "--join", team).OK(t).Stdout, "uses "+team+" already")
	mustEqual(t, "the joined entries", p.entries(), "constraint*: "+tabsDecision+"\ndecision: "+portDecision)
	mustHave(t, "their fields", sandbox.JSON(sandbox.Get(p.json("list"), "entries", 0)), `"when":"whitespace"`, `"paths":["web"]`, `"source":"person"`)
}
