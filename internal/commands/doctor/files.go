package doctor

import (
	"path"
	"slices"
	"strings"

	"pcgen/internal/install"
	"pcgen/internal/manifest"
	"pcgen/internal/system/problem"
)

// The parts of an installation, which are judged apart.
const (
	pluginPart = "plugin"
	skillPart  = "skill"
	skillFile  = "SKILL.md"
	// skillCommand is the Skill of a host that loads it as a command.
	skillCommand  = "project-context.md"
	commandPrefix = "pc-"
)

func setupState(s Subject) Check {
	const id = "setup"
	if s.SetupError != nil {
		return Fail(id, "setup cannot be repeated: "+s.SetupError.Error(), "Mend that, or run '"+s.Setup()+" --reset' to forget the choices of the last setup.")
	}
	return Pass(id, "no change is unfinished").Quiet()
}

func upstreamFiles(s Subject) Check {
	const id = "upstream"
	if s.Changes == nil {
		return Skip(id, "see setup").Quiet()
	}
	var paths []string
	for _, c := range s.Changes.Changes {
		if c.Status == install.FromUpstream && !strings.HasPrefix(path.Base(c.Name), ".") {
			paths = append(paths, c.Path)
		}
	}
	if len(paths) == 0 {
		return Pass(id, "PowerContext's own installer has no files here").Quiet()
	}
	return Fail(id, "PowerContext's own plugin is installed, and would recall and capture as well:\n"+strings.Join(paths, "\n"),
		"Run '"+s.Setup()+"'. It takes these files over, and uninstall gives them back.")
}

// files judges one part by the changes that setup would make to it.
func files(s Subject, part string) []Check {
	installed, current, unedited := part+".installed", part+".current", part+".unedited"
	skipped := func(first Check) []Check {
		return []Check{first, Skip(current, "see "+installed).Quiet(), Skip(unedited, "see "+installed).Quiet()}
	}
	if s.Changes == nil {
		return skipped(Skip(installed, "setup cannot be repeated, so there is nothing to compare with"))
	}
	paths, obstacles := byStatus(s, part)
	list := func(status install.Status) string { return strings.Join(paths[status], ", ") }
	switch {
	case obstacles != nil:
		return skipped(Fail(installed, obstacles.Cause.Error(), obstacles.Remedy+", then run '"+s.Setup()+"'."))
	case list(install.Missing) != "":
		return skipped(Fail(installed, "missing: "+list(install.Missing), run(s.Setup())))
	case len(paths) == 0:
		return skipped(Skip(installed, "the manifest that lists it cannot be read"))
	}
	checks := []Check{
		Pass(installed, strings.Join(slices.Concat(paths[install.Current], paths[install.Outdated], paths[install.Edited]), "\n")),
		Pass(current, "setup would write the same").Quiet(),
		Pass(unedited, "as setup wrote it").Quiet(),
	}
	if list(install.Outdated) != "" {
		checks[1] = Warn(current, "out of date: "+list(install.Outdated), run(s.Setup()))
	}
	if list(install.Edited) != "" {
		checks[2] = Warn(unedited, "edited since setup: "+list(install.Edited),
			"Run '"+s.Setup()+"', which keeps your version in a backup. A change that should last belongs in a policy file.")
	}
	return checks
}

// byStatus sorts a part's paths by status, and lists what is in the way of setup.
func byStatus(s Subject, part string) (paths map[install.Status][]string, obstacles *problem.Error) {
	paths = map[install.Status][]string{}
	var foreign []install.Change
	for _, c := range s.Changes.Changes {
		switch {
		case c.Kind == install.State || partOf(c, s.Units) != part:
		case c.Status == install.Foreign:
			foreign = append(foreign, c)
		case c.Status == install.FromUpstream && c.Action() == install.Update:
			paths[install.Missing] = append(paths[install.Missing], c.Path)
		case c.Kind == install.Config && c.Status == install.Edited, // the file is the user's to edit
			c.Status == install.Missing && part == pluginPart && strings.HasPrefix(path.Base(c.Name), commandPrefix): // memory works without them
			paths[install.Outdated] = append(paths[install.Outdated], c.Path)
		case c.Kind == install.File, c.Kind == install.Config && c.Status != install.Current:
			paths[c.Status] = append(paths[c.Status], c.Path)
		}
	}
	return paths, install.Obstacles(foreign)
}

// partOf gives the Skill its file, and the manifest of a folder that holds nothing else.
func partOf(c install.Change, units []manifest.Unit) string {
	ownsFolder := func(u manifest.Unit) bool { return u.Dir == path.Dir(c.Name) && onlySkill(u.Files) }
	isCommand := strings.HasPrefix(path.Base(path.Dir(c.Name)), "pc-") // where a host takes commands as Skills
	if path.Base(c.Name) == skillFile && !isCommand || path.Base(c.Name) == skillCommand || slices.ContainsFunc(units, ownsFolder) {
		return skillPart
	}
	return pluginPart
}

func onlySkill[V any](files map[string]V) bool {
	_, has := files[skillFile]
	return has && len(files) == 1
}

// Reported lists the files that the host-neutral checks speak of, for a Prober's own search to leave out.
func (s Subject) Reported() (paths []string) {
	if s.Changes != nil {
		for _, c := range s.Changes.Changes {
			paths = append(paths, c.Path)
		}
	}
	return paths
}
