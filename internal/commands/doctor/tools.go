package doctor

import (
	"slices"
	"strings"
)

// tools holds each plugin's tools to the models that the Server has now.
func (c *connection) tools() (checks []Check) {
	for _, user := range c.users {
		id := user.Host.Name() + ".tools"
		if c.abilities == nil || user.generator == nil || user.origin().Build == "" {
			checks = append(checks, Skip(id, "needs a plugin, and a Server that says what it can do").Quiet())
			continue
		}
		leftOut, unserved := user.generator.LeftOut(), user.generator.Unserved(c.abilities)
		var lines []string
		if gained := without(leftOut, unserved); gained != "" {
			lines = append(lines, "the Server has gained a model, and setup would add "+gained)
		}
		if lost := without(unserved, leftOut); lost != "" {
			lines = append(lines, "the Server has no model for these, and setup would leave them out: "+lost)
		}
		if lines == nil {
			checks = append(checks, Pass(id, "setup would offer the same tools").Quiet())
		} else {
			checks = append(checks, Warn(id, strings.Join(lines, "\n"), run(user.Setup())))
		}
	}
	return checks
}

func without(names, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) }), ", ")
}
