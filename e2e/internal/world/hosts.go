//go:build e2e

package world

import (
	"flag"
	"slices"
	"sync"
	"testing"

	"pcgen/e2e/internal/host"
)

// A test picks its hosts by asking what code decides its result:
//
//	the core or pcgen alone                    One
//	an adapter, a Port, an emitter or a host   Each, or EachKind for a world with options
//	the same, in some hosts only               EachOf
//
// When in doubt, use Each.

var (
	full   = flag.Bool("full", false, "run more than the smoke tests on each host, and those on the oldest releases")
	matrix = flag.Bool("matrix", false, "run every scenario on every host that can run it, the oldest releases too")
	only   = flag.String("host", "", "leave out the tests of every host but this one")
)

// smokeTests holds each *testing.T that was given to Smoke.
var smokeTests sync.Map

// One runs a scenario of the core on one host's shared world with the default configuration.
func One(t *testing.T, scenario func(*testing.T, *World)) {
	OneOf(t, host.Kinds, inDefaultWorld(scenario))
}

// OneOf runs a scenario of the core on the last of the hosts that can run it.
func OneOf(t *testing.T, kinds []host.Kind, scenario func(*testing.T, host.Kind)) {
	if !*matrix {
		kinds = kinds[len(kinds)-1:]
	}
	EachOf(t, kinds, scenario)
}

// Each runs a scenario on each host's shared world with the default configuration.
func Each(t *testing.T, scenario func(*testing.T, *World)) {
	EachKind(t, inDefaultWorld(scenario))
}

// EachUnless is Each for the hosts that lack a trait.
func EachUnless(t *testing.T, has func(host.Traits) bool, scenario func(*testing.T, *World)) {
	EachOf(t, host.Unless(has), inDefaultWorld(scenario))
}

// EachKind runs a scenario once for each host.
func EachKind(t *testing.T, scenario func(*testing.T, host.Kind)) {
	EachOf(t, host.Kinds, scenario)
}

// EachOf runs a scenario once for each of these hosts. Without -full, any but a smoke test runs on the last alone.
func EachOf(t *testing.T, kinds []host.Kind, scenario func(*testing.T, host.Kind)) {
	_, smoke := smokeTests.Load(t)
	if slices.ContainsFunc(kinds, func(kind host.Kind) bool { return !kind.Oldest }) && !*matrix && (!smoke || !*full) {
		kinds = slices.DeleteFunc(slices.Clone(kinds), func(kind host.Kind) bool { return kind.Oldest })
	}
	if !*matrix && !*full && !smoke {
		kinds = kinds[len(kinds)-1:]
	}
	for _, kind := range kinds {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			scenario(t, kind)
		})
	}
}

// Smoke makes the test's scenarios run on each host in any run, and with -full on the oldest supported releases too.
// It is for the main path, and for one test of each host feature that an old release might lack.
func Smoke(t *testing.T) {
	smokeTests.Store(t, true)
}

func inDefaultWorld(scenario func(*testing.T, *World)) func(*testing.T, host.Kind) {
	return func(t *testing.T, kind host.Kind) { scenario(t, Shared(t, kind, "default", Options{})) }
}

// leaveOutOtherHosts does what -run cannot, as many tests of one host do not have it in their names.
// A test that has begun on that host may go on to others.
func leaveOutOtherHosts(t testing.TB, kind host.Kind) {
	t.Helper()
	if *only != "" && kind.Name != *only && !isInLane(t) {
		t.Skipf("-host leaves out %s", kind.Name)
	}
}
