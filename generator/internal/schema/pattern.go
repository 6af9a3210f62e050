package schema

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

var (
	// patternPart is one piece of a pattern that Go and JavaScript read alike, outside a class.
	patternPart = regexp.MustCompile(`^(?:\\x[0-9a-fA-F]{2}|\\[bBdDsSwWtnrfv]|\\[!-/:-@\[-` + "`" + `{-~ ]|\{\d+(?:,\d*)?\}|\(\?:|[^\\])`)
	classEscape = regexp.MustCompile(`^\\[dDsSwW]$`)
	// An anchor cannot be repeated in JavaScript, and Go reads flags after "(?".
	unportable = regexp.MustCompile(`^(?:(?:[$^]|\\[bB])(?:[*+?]|\{\d)|\(\?[^:])`)
)

// portablePattern spells a pattern so that JavaScript's "u" mode reads it as Go does. It declines
// what only one of the two has, such as lookaround, backreferences and flags.
func portablePattern(pattern string) (portable string, ok bool) {
	if _, err := syntax.Parse(pattern, syntax.Perl); err != nil {
		return "", false
	}
	var out strings.Builder
	inClass, previous := false, ""
	for rest := pattern; rest != ""; {
		part := patternPart.FindString(rest)
		switch {
		case part == "" || !inClass && unportable.MatchString(rest):
			return "", false
		case inClass && strings.HasPrefix(rest, "[:"), strings.HasPrefix(rest, "[]") && !inClass, strings.HasPrefix(rest, "[^]") && !inClass:
			return "", false
		}
		rest = rest[len(part):]
		switch {
		case part == "[" && !inClass, part == "]" && inClass:
			inClass = !inClass
		case part == "-" && inClass && classEscape.MatchString(previous):
			part = `\-`
		case !inClass && (part == "]" || part == "{" || part == "}"):
			part = `\` + part
		case len(part) == 2 && part[0] == '\\' && strings.ContainsAny(part[1:], " !\"#%&',-:;<=>@_`~"):
			part = fmt.Sprintf(`\x%02x`, part[1])
		}
		out.WriteString(part)
		previous = part
	}
	return out.String(), true
}
