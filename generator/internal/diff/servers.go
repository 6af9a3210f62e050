package diff

import (
	"slices"
	"strings"

	"pcgen/generator/internal/contract"
	"pcgen/generator/internal/plan"
)

// compareServers reports a "servers" URL that is gone. The plugin takes its address from its settings and never from
// the contract, so this is a warning, and regenerating does not mend it.
func (d *comparison) compareServers(subject string, was, is []string) {
	if slices.ContainsFunc(was, func(url string) bool { return !slices.Contains(is, url) }) {
		d.add("server-url-changed", Warn, subject, "was served at %s, and is now at %s; check the Server URL in the plugin's settings",
			strings.Join(was, " and "), strings.Join(is, " and "))
	}
}

// compareServersOfCall does the same for an operation that is served apart from the rest of the API.
func (d *comparison) compareServersOfCall(subject string, was, is plan.Call) {
	servers := func(c *contract.Contract, call plan.Call) []string { return c.ServersOf(c.Operation(call.Operation)) }
	before, after := servers(d.older.Contract, was), servers(d.newer.Contract, is)
	if !slices.Equal(before, d.older.Contract.Servers()) || !slices.Equal(after, d.newer.Contract.Servers()) {
		d.compareServers(subject, before, after)
	}
}
