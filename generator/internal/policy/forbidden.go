package policy

import (
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// checkCandidate refuses what no policy may ask for, whatever the contract.
func (p *Policy) checkCandidate(tool Tool, c Candidate, access *document.Node) error {
	id := c.ID.Text
	switch {
	case !tool.Custom:
		// Forbidding a default operation is no mistake: the plan leaves its tool out.
		return nil
	case p.isListed("operations", id):
		return c.ID.Errorf("%s can never be a tool: a person must decide on it", id).
			WithRemedy("Remove it, and call it with the Server's own command line")
	case p.isListed("unlessFamilyPinned", id) && c.Pin.Get("family") == nil:
		return c.ID.Errorf("%s can write any family of artifact, prompts and Skills included", id).
			WithRemedy("Give it one, like \"pin: {family: atomic-memory}\"")
	case !tool.Write && p.isWrite(id):
		return access.Errorf("%s calls %s, which writes, and a write always goes through the host's permission step", tool.Name, id).
			WithRemedy("Remove this line. To stop the prompts, allow %s in the host's own permission settings", tool.Name)
	}
	return nil
}

func (p *Policy) isWrite(id string) bool {
	for _, tool := range p.defaults.Get("tools").Members {
		if tool.Get("access").Text == "write" && slices.Contains(operationIDs(tool), id) {
			return true
		}
	}
	return p.isListed("asReads", id)
}

// Forbids tells whether an operation can never be a tool, by its id or by its path.
func (p *Policy) Forbids(id, path string) bool {
	return p.isListed("operations", id) || p.isListed("paths", path)
}

// isListed tells whether a pattern in one of the lists under "forbidden" matches the text.
func (p *Policy) isListed(list, text string) bool {
	return slices.ContainsFunc(p.Root.Get("forbidden", list).Items, func(pattern *document.Node) bool {
		return matchesGlob(strings.ToLower(pattern.Text), strings.ToLower(text))
	})
}

// matchesGlob reads "*" as any text, slashes included.
func matchesGlob(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(text, parts[0])
	if !ok || len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
