package generator

import (
	"errors"
	"maps"
	"path"
	"slices"
	"sync"

	"pcgen/generator/internal/emit"
	"pcgen/generator/languages"
	"pcgen/internal/manifest"
)

// Units gives the files to install for one host. The first unit is the plugin, with its plan beside it, and its manifest records the routes.
func (g *Generator) Units(host string) ([]manifest.Unit, error) {
	units, err := g.ownUnits(host)
	if err == nil && runsInHost(units[0]) {
		units[0].Files[manifest.LanguagesFile] = languages.Data()
	}
	return units, err
}

// runsInHost tells a bundled plugin from one that starts pcgen, whose engine has the languages.
func runsInHost(plugin manifest.Unit) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(plugin.Files)), func(name string) bool { return path.Ext(name) == ".js" })
}

// ownUnits leaves out the languages, which are the libraries' work and so do not belong in a folder that is committed.
func (g *Generator) ownUnits(host string) ([]manifest.Unit, error) {
	units, err := g.emitter.Units(host)
	if err != nil {
		return nil, err
	}
	for i := range units {
		units[i].Origin = g.origin
	}
	units[0].Origin.Routes, units[0].Origin.LeftOut = g.routes(), g.leftOut
	units[0].Files[manifest.PlanFile] = g.emitter.PlanFile()
	return units, nil
}

func (g *Generator) routes() (routes []manifest.Route) {
	for _, call := range g.plan.BuiltIn {
		routes = append(routes, manifest.Route{User: call.Feature, Operation: call.Operation, Method: call.Method, Path: call.Path})
	}
	for _, tool := range g.plan.Tools {
		for _, call := range tool.Calls {
			routes = append(routes, manifest.Route{User: tool.Name, Operation: call.Operation, Method: call.Method, Path: call.Path})
		}
	}
	return routes
}

// All gives what "pcgen generate" writes: each host's files, the plan as TypeScript, the Go routes and the reference page.
func (g *Generator) All() (manifest.Unit, error) {
	hosts := emit.Hosts()
	units, errs := make([][]manifest.Unit, len(hosts)), make([]error, len(hosts))
	var bundling sync.WaitGroup
	for i, host := range hosts {
		bundling.Go(func() { units[i], errs[i] = g.ownUnits(host.Name) })
	}
	routes, routesErr := g.emitter.Routes()
	reference, referenceErr := g.emitter.Reference()
	bundling.Wait()

	files := map[string][]byte{"routes/routes.go": routes, "reference.md": reference}
	for name, data := range g.emitter.Modules {
		files["plan/"+name] = data
	}
	for i, host := range hosts {
		for _, unit := range units[i] {
			files[path.Join(host.Name, unit.Dir, manifest.Name)] = unit.Manifest()
			for name, data := range unit.Files {
				files[path.Join(host.Name, unit.Dir, name)] = data
			}
		}
	}
	return manifest.Unit{Files: files, Origin: g.origin}, errors.Join(errors.Join(errs...), routesErr, referenceErr)
}

// Prebuilt gives the files of out/bundles by name. They hold the plugins' code, which is the same for every contract and policy.
func (g *Generator) Prebuilt() (map[string][]byte, error) { return g.emitter.Prebuilt() }
