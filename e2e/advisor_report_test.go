//go:build e2e

package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"pcgen/e2e/internal/model"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/internal/commands/report"
)

func TestAdvisorReport(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		dir := w.Project(t)
		read := func() (r report.Report) {
			sandbox.Must(t, json.Unmarshal([]byte(w.Pcgen(t, dir, "report", "--json").OK(t).Stdout), &r))
			return r
		}
		// The calls differ, or the host would take them for a loop.
		work := func(calls int) (steps []model.Step) {
			for i := range calls {
				path := filepath.Join(dir, strings.Repeat("x", i+1))
				steps = append(steps, model.Call("read", object{"path": path, "filePath": path}))
			}
			return steps
		}
		before := read()
		w.Open(t, dir).Say("Small work.", work(9)...)
		w.Open(t, dir).Say("Work alone.", work(10)...)
		advised := w.Open(t, dir)
		advised.Say("Ask first.", askAdvisor("How?"))
		advised.Say("Then work.", work(9)...)
		sandbox.Until(t, "the last session is recorded", func() bool {
			return strings.Contains(sandbox.ReadAll(t, w.Home.Path(".local", "state", "pcgen", "advisor", "*")), advised.ID())
		})
		after := read()
		mustEqual(t, "new calls to the model", after.ByModel["mock/big"]-before.ByModel["mock/big"], 1)
		mustEqual(t, "new eligible sessions", after.Coverage.Eligible-before.Coverage.Eligible, 2)
		mustEqual(t, "new sessions with advice", after.Coverage.Consulted-before.Coverage.Consulted, 1)
		mustEqual(t, "damaged lines", after.DamagedLines, 0)
		mustHave(t, "the report", w.Pcgen(t, dir, "report").OK(t).Stdout, "advisor_response", "Coverage")
		mustEqual(t, "the exit code of --days 0", w.Pcgen(t, dir, "report", "--days", "0").Code, 2)
	})
}

func TestAdvisorInDoctor(t *testing.T) {
	t.Parallel()
	eachAdvisor(t, func(t *testing.T, w *world.World) {
		for want, options := range map[string]object{
			"ok transcripts go to mock/big#max":         {},
			"warn the provider absent is not connected": {"model": "absent/wise"},
		} {
			diagnosis(t, w, projectWith(t, w, pluginOptions(w, options)), map[string]string{"opencode.advisor": want}, "opencode")
		}
	})
}
