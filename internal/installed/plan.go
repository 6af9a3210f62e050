package installed

import (
	_ "embed"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"pcgen/generator"
	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
)

// plan is a plan file's fields.
type plan map[string]json.RawMessage

func readPlan(data []byte) (p plan, version int) {
	if json.Unmarshal(data, &p) != nil || json.Unmarshal(p["version"], &version) != nil {
		return nil, 0
	}
	return p, version
}

// withoutTools is for a run of the core that calls none, whose time reading them would double.
func (p plan) withoutTools() plan {
	lean := plan{}
	maps.Copy(lean, p)
	lean["tools"], lean["schemas"] = json.RawMessage("[]"), json.RawMessage("{}")
	return lean
}

// defaultPlanFile is made ahead of time, since making it would take longer than a recall. 'make generate' writes it.
//
//go:embed default-plan.json
var defaultPlanFile []byte

var defaultPlan = sync.OnceValue(func() plan {
	p, _ := readPlan(defaultPlanFile)
	return p
})

// plan is the one that the site's plugin runs. Without a plugin it is the default plan.
func (s Site) plan(plugin manifest.Manifest, dir string) (plan, error) {
	if dir == "" {
		return defaultPlan(), nil
	}
	path := filepath.Join(s.Config, dir, manifest.PlanFile)
	// The plugin has its own copy, so an edit of the file changes nothing.
	if data, err := os.ReadFile(path); err == nil && manifest.Matches(data, plugin.Files[manifest.PlanFile]) {
		if p, version := readPlan(data); version == manifest.PlanVersion {
			return p, nil
		} else if version > manifest.PlanVersion {
			return nil, problem.Errorf("%s was written by a newer pcgen", path).WithRemedy("Upgrade pcgen")
		}
	}
	return s.remakePlan()
}

// remakePlan serves a plugin whose plan file is lost or too old. The first release wrote none.
func (s Site) remakePlan() (plan, error) {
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
	p, _ := readPlan(units[0].Files[manifest.PlanFile])
	return p, nil
}
