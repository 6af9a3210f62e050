//go:build e2e

package host

import (
	"maps"

	"pcgen/e2e/internal/sandbox"
)

// tuneBun has a host that is built on Bun collect garbage less often, and skip its optimising compilers.
// That saves up to a third of its CPU time, and changes nothing that a plugin can see.
func tuneBun(home *sandbox.Home) {
	maps.Copy(home.Env, map[string]string{
		"BUN_GC_TIMER_DISABLE":  "1",
		"BUN_JSC_largeHeapSize": "400000000",
		"BUN_JSC_useDFGJIT":     "0",
		"MIMALLOC_PURGE_DELAY":  "10000",
	})
}
