package emit

import (
	"fmt"
	"strings"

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

// planModule is what a bundle imports as "#plan". It holds the plan as one string, because Claude Code checks every
// expression of a module at each start.
func (e *Emitter) planModule() []byte {
	text := strings.TrimSpace(string(e.PlanFile()))
	return fmt.Appendf(nil, "export const plan = { ...JSON.parse(%s), build: %s };\n", typeScript(text), typeScript(e.Build))
}
