package emit

import (
	"fmt"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"pcgen/generator/internal/document"
	"pcgen/internal/manifest"
)

// planFile holds what plan/index.ts exports, but for the build, which says nothing to pcgen's own core.
func (e *Emitter) planFile() []byte {
	p := e.plan
	return []byte(document.From(map[string]any{
		"version":         manifest.PlanVersion,
		"contractVersion": p.ContractVersion,
		"headers":         p.Headers,
		"routes":          p.Routes,
		"lookups":         p.Lookups,
		"limits":          p.Limits,
		"tools":           p.Tools,
		"schemas":         p.Schemas,
		"guidance":        p.Guidance,
		"optIn":           p.OptIn,
		"settings":        view{Plan: p}.SettingsByHost(),
		"advisor":         p.Advisor,
		"saved":           p.Saved,
	}).JSON() + "\n")
}

// writePlanExpression gives what a bundle imports from "#plan". It holds the plan as one string, because Claude Code checks every
// expression of a module at each start. esbuild picks the quotes that need the fewest escapes, and keeps the bundle in ASCII.
func (e *Emitter) writePlanExpression() []byte {
	const start, end = "plan = ", ";\n"
	text := strings.TrimSpace(string(e.PlanFile()))
	code := fmt.Sprintf("%s{ ...JSON.parse(%s), build: %s }", start, typeScript(text), typeScript(e.Build))
	printed := api.Transform(code, api.TransformOptions{Target: api.ES2024}).Code
	return printed[len(start) : len(printed)-len(end)]
}
