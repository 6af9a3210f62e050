package intake

import (
	"regexp"
	"sync"
)

// pattern compiles at its first use. This package has so many that they would slow every start of pcgen, a hook's too.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
