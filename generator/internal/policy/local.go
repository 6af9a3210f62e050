package policy

import "pcgen/generator/internal/document"

// isLocal tells a default tool that the runtime serves on this machine, without the Server.
func isLocal(builtIn *document.Node) bool { return builtIn != nil && builtIn.Get("operations") == nil }

// checkLocal refuses more than dropping or rewording such a tool, since its behaviour is fixed in the runtime.
func checkLocal(tool Tool, builtIn, node *document.Node) error {
	if operations := node.Get("operations"); operations != nil {
		return operations.Errorf("%s works on this machine, and calls no operation", tool.Name).
			WithRemedy("Remove this line, or add a description to replace the tool with one of your own")
	}
	if access, fixed := node.Get("access"), builtIn.Get("access").Text; access.Text != fixed {
		return access.Errorf("%s must keep \"access: %s\"", tool.Name, fixed).
			WithRemedy("Remove this line. To stop the prompts, allow %s in the host's own permission settings", tool.Name)
	}
	for _, arg := range tool.Args {
		name, known := arg.Name.Text, builtIn.Get("args")
		if !arg.InDefault {
			return arg.Name.Errorf("%s has no argument %q", tool.Name, name).
				WithRemedy("%s", document.Suggest(name, known.Names(), "Remove it"))
		}
		if arg.Hidden && arg.Required {
			return arg.Name.Errorf("%s requires %s", tool.Name, name).WithRemedy("Leave it to the model")
		}
		for key, value := range node.Get("args", name).Members {
			if key.Text != "help" && key.Text != "enabled" && !sameJSON(known.Get(name, key.Text), value) {
				return key.Errorf("an argument of %s takes only \"help\" and \"enabled\"", tool.Name).WithRemedy("Remove this line")
			}
		}
	}
	return nil
}
