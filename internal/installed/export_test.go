package installed

func PlanOf(c Core) any { return c.plan }
