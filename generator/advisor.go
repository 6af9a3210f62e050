package generator

// Advisor tells whether the advisor is on, and which models it may send a host's transcripts to.
func (g *Generator) Advisor(host string) (on bool, models []string) {
	rules := g.plan.Advisor.Get(host)
	if models = rules.Get("models").Strings(); models == nil {
		models = []string{rules.Get("model").String()}
	}
	return g.plan.Advisor.Get("enabled").True(), models
}
