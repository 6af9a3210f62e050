package installed

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"

	"pcgen/generator"
	"pcgen/internal/manifest"
	"pcgen/internal/problem"
)

// defaultPlan is made ahead of time, since making it would take longer than a recall. 'make generate' writes it.
//
//go:embed default-plan.json
var defaultPlan []byte

// Plan is the one that the site's plugin runs, as JSON. Without a plugin it is the default plan.
func (s Site) Plan() (json.RawMessage, error) {
	plugin, dir := s.PluginManifest()
	if dir == "" {
		return defaultPlan, nil
	}
	path := filepath.Join(s.Config, dir, manifest.PlanFile)
	var head struct{ Version int }
	// The plugin has its own copy, so an edit of the file changes nothing.
	if data, err := os.ReadFile(path); err == nil && manifest.Matches(data, plugin.Files[manifest.PlanFile]) && json.Unmarshal(data, &head) == nil {
		if head.Version == manifest.PlanVersion {
			return data, nil
		} else if head.Version > manifest.PlanVersion {
			return nil, problem.Errorf("%s was written by a newer pcgen", path).WithRemedy("Upgrade pcgen")
		}
	}
	return s.remakePlan()
}

// remakePlan serves a plugin whose plan file is lost or too old. The first release wrote none.
func (s Site) remakePlan() (json.RawMessage, error) {
	choices, err := s.Choices()
	if err != nil {
		return nil, err
	}
	contract, policy := choices.UsedInputs("the installed contract")
	g, err := generator.New(contract, policy, choices.saved())
	if err != nil {
		return nil, err
	}
	units, err := g.Units(s.Host.Name())
	if err != nil {
		return nil, err
	}
	return units[0].Files[manifest.PlanFile], nil
}
