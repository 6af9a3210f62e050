package doctor

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pcgen/internal/manifest"
)

// Break is something that an installed plugin does, and that the running Server no longer takes.
type Break struct {
	// User is a tool's name, or "recall", "briefing", "capture", "flush" or "scope".
	User string
	Why  string
}

// drift holds each plugin to the contract that the Server runs.
func (c *connection) drift() (checks []Check) {
	var contract []byte
	err := errors.New("needs the Server")
	if c.usable && len(c.users) > 0 {
		contract, err = c.contract()
	}
	for i := range c.users {
		user := &c.users[i]
		id := user.Host.Name() + ".drift"
		switch {
		case !c.usable:
			checks = append(checks, Skip(id, err.Error()).Quiet())
		case err != nil:
			checks = append(checks, Warn(id, "cannot compare the plugin with the Server: "+failure(id, err).Detail, "Let pcgen read /openapi.json there."))
		default:
			checks = append(checks, user.drift(id, contract))
		}
	}
	return checks
}

func (i *Installation) drift(id string, contract []byte) Check {
	origin := i.origin()
	if origin.Build == "" {
		return Skip(id, "no plugin is installed").Quiet()
	}
	var served struct {
		Info  struct{ Version string }
		Paths map[string]map[string]json.RawMessage
	}
	if json.Unmarshal(contract, &served) != nil || len(served.Paths) == 0 {
		return Warn(id, "cannot compare the plugin with the Server: its /openapi.json is no OpenAPI document", "Check the Server's URL.")
	}
	breaks := lostRoutes(origin.Routes, served.Paths)
	changed, err := i.compare(contract)
	for _, b := range changed {
		if !slices.ContainsFunc(breaks, func(known Break) bool { return known.User == b.User }) {
			breaks = append(breaks, b)
		}
	}
	i.scopeDrifted = slices.ContainsFunc(breaks, func(b Break) bool { return b.User == "scope" })
	versions := fmt.Sprintf("made for API %s, and the Server runs %.32s", origin.ContractVersion, served.Info.Version)
	mend := run(i.Setup() + " --from-server")
	switch {
	case len(breaks) > 0:
		lines := []string{"the plugin was " + versions + ". Some or all calls of these would fail:"}
		for _, b := range breaks {
			lines = append(lines, b.User+": "+b.Why)
		}
		return Fail(id, strings.Join(lines, "\n  "), mend)
	case err != nil:
		return Warn(id, "the Server has every route that the plugin calls, but their arguments were not compared: "+failure(id, err).Detail, mend)
	case origin.ContractVersion == served.Info.Version:
		return Pass(id, "the plugin fits the Server's API, "+origin.ContractVersion)
	}
	return Pass(id, "the plugin fits, although it was "+versions)
}

// The name of a path's parameter is not on the wire.
var pathParameter = regexp.MustCompile(`\{[^}]*\}`)

func lostRoutes(routes []manifest.Route, paths map[string]map[string]json.RawMessage) (breaks []Break) {
	key := func(method, path string) string {
		return strings.ToUpper(method) + " " + pathParameter.ReplaceAllString(path, "{}")
	}
	served := map[string]bool{}
	for path, methods := range paths {
		for method := range methods {
			served[key(method, path)] = true
		}
	}
	for _, route := range routes {
		if !served[key(route.Method, route.Path)] && !slices.ContainsFunc(breaks, func(b Break) bool { return b.User == route.User }) {
			breaks = append(breaks, Break{route.User, fmt.Sprintf("the Server has no %s %s", route.Method, route.Path)})
		}
	}
	return breaks
}
