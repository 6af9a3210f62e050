package plan

import (
	"slices"

	"pcgen/generator/internal/policy"
)

// handoffGeneration is the capability behind the longer way to hand off.
const handoffGeneration = "handoff_generation"

// leaveOutUnserved notes which tools depend on the Server's abilities, and drops those of them that setup found of no use.
func (b *builder) leaveOutUnserved() {
	if b.Routes.Capabilities == nil {
		return
	}
	// Without pc_handoff the longer way is the only one, and the agent can write its draft itself.
	handsOff := slices.ContainsFunc(b.Tools, func(t Tool) bool { return t.Role == "handsOff" })
	for _, wanted := range b.policy.Tools {
		if len(wanted.UsefulWith) == 0 || b.Tool(wanted.Name) == nil || !handsOff && slices.Contains(wanted.UsefulWith, handoffGeneration) {
			continue
		}
		if b.Optional = append(b.Optional, wanted); slices.Contains(b.Saved.LeftOut, wanted.Name) {
			b.LeftOut = append(b.LeftOut, wanted.Name)
		}
	}
	b.Tools = slices.DeleteFunc(b.Tools, func(t Tool) bool { return slices.Contains(b.LeftOut, t.Name) })
}

// Unserved names the optional tools that a Server with these capabilities has no use for. One that it does not report may be there.
func (p *Plan) Unserved(capabilities map[string]any) (names []string) {
	isUseful := func(tool policy.Tool) bool {
		return slices.ContainsFunc(tool.UsefulWith, func(name string) bool { return capabilities[name] != false })
	}
	for _, tool := range p.Optional {
		if !isUseful(tool) {
			names = append(names, tool.Name)
		}
	}
	return names
}
