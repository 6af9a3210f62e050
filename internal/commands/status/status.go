// Package status is "pcgen status": whether memory works in this project, on one screen.
package status

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/commands/memory"
	"pcgen/internal/commands/project"
	"pcgen/internal/commands/review"
	"pcgen/internal/hosts/host"
	"pcgen/internal/installed"
	"pcgen/internal/localserver"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// Status is the result of status.
type Status struct {
	project.Project
	project.Scope
	// Kinds counts the entries in force. It is nil when the Server was not asked, or did not answer.
	Kinds   map[string]int  `json:"entries_by_kind"`
	Handoff *memory.Handoff `json:"handoff"`
	// MoreHandoffs counts the other open ones.
	MoreHandoffs int `json:"more_handoffs,omitempty"`
	// Excess is nil while a briefing holds all constraints and pinned entries.
	Excess *memory.Excess `json:"briefing_excess,omitempty"`
	// Preferences is nil when their file cannot be read.
	Preferences *memory.Preferences `json:"preferences,omitempty"`
	// LastCheck is nil before the first "memory check".
	LastCheck *memory.LastCheck `json:"last_check,omitempty"`
	// WaitingHere counts this project's prompts that the Server has yet to be sent.
	WaitingHere int      `json:"waiting_prompts"`
	Hosts       []Host   `json:"hosts"`
	Learning    Learning `json:"learning"`
	// ToReview is nil while memory is off.
	ToReview *review.Count `json:"to_review,omitempty"`
	// RecallLimit says what the Server's release lacks, if anything.
	RecallLimit string `json:"recall_limit,omitempty"`
	// Next is what to do, or empty when all is well.
	Next string `json:"next"`

	trouble, badPreferences string
}

// Host is one that pcgen can set up.
type Host struct {
	Name string `json:"name"`
	// State is "set up", "outdated" or "not set up".
	State string `json:"state"`
}

var (
	holdingsCommand       = installed.Command[installed.None, Status]("holdings")
	waitingPromptsCommand = installed.Command[installed.None, []memory.Prompt]("waitingPrompts")
)

// Check fails when memory is on here and would not work. It starts no host, which doctor does.
func Check(ctx context.Context, all []host.Host, cores []installed.Core) (cli.Result, error) {
	core := cores[0]
	found, err := project.Find(ctx, core)
	if found == nil {
		return nil, err
	}
	s := &Status{Project: found.Project, Scope: found.Scope}
	if err == nil && s.Enabled {
		err = holdingsCommand.Run(ctx, core, installed.None{}, s)
	}
	if err == nil && s.Enabled {
		if release := core.Server.Release(ctx); localserver.IsRecallWeak(release) {
			s.RecallLimit = localserver.WeakRecall(release)
		}
	}
	var waiting []memory.Prompt
	err = cmp.Or(err, waitingPromptsCommand.Run(ctx, core, installed.None{}, &waiting))
	s.WaitingHere = len(waiting)
	hostAdvice, hasHost := s.addHosts(all)
	s.addLearning(ctx, cores)
	if s.Enabled {
		if count, failure := review.CountWaiting(ctx, core, err == nil); failure == nil {
			s.ToReview = &count
		}
	}
	preferencesAdvice := s.addPreferences(ctx, core)

	switch {
	case err != nil:
		failure := problem.From(err)
		s.trouble, s.Next = failure.Cause.Error(), cmp.Or(failure.Remedy, "Run 'pcgen doctor'.")
		return s, cli.Finding("%s", s.trouble)
	case !s.Enabled:
		s.Next = "Run 'pcgen enable', if you want memory on here."
	case !hasHost:
		s.Next = hostAdvice
		return s, cli.Finding("no host is set up")
	case isOpenToAll(core):
		s.Next = "Run 'pcgen setup'. Until then, every account on this machine can read and change your Memory."
	case s.WaitingHere > 0:
		s.Next = "Run 'pcgen doctor', to see why prompts still wait."
	case hostAdvice != "":
		s.Next = hostAdvice
	case preferencesAdvice != "":
		s.Next = preferencesAdvice
	case s.Excess != nil:
		s.Next = s.Excess.Advice()
	case len(s.Kinds) == 0:
		s.Next = memory.HowToFill
	case len(found.Notes) > 0:
		s.Next = safetext.Line(found.Notes[0])
	case s.LastCheck != nil && s.LastCheck.Findings > 0:
		s.Next = "Run 'pcgen memory check --fix', to go through the last check's findings."
	}
	return s, nil
}

// isOpenToAll tells of a personal Server from before the token.
func isOpenToAll(core installed.Core) bool {
	local, err := localserver.Locate(core.Env, nil)
	known := local.Known()
	return err == nil && known != nil && !known.Private
}

func (s *Status) addHosts(all []host.Host) (advice string, hasHost bool) {
	var outdated []string
	for _, site := range installed.Sites(all) {
		name, state := site.Host.Name(), "not set up"
		if _, dir := site.PluginManifest(); site.IsOutdated() {
			state, outdated = "outdated", append(outdated, name)
			advice = fmt.Sprintf("Run 'pcgen setup %s', to upgrade.", strings.Join(outdated, " "))
		} else if dir != "" {
			state = "set up"
		}
		hasHost = hasHost || state != "not set up"
		s.Hosts = append(s.Hosts, Host{name, state})
	}
	if !hasHost {
		advice = "Run 'pcgen setup', which sets up each host that it finds."
	}
	return advice, hasHost
}

func (s *Status) Print(w io.Writer) {
	row := func(name, format string, args ...any) { cli.Printf(w, "%-8s %s\n", name, fmt.Sprintf(format, args...)) }
	row("Project", "%s", s.Project)
	switch {
	case !s.Enabled:
		row("Memory", "off%s", s.WhyOff())
		row("Server", "%s, not asked", s.ServerURL)
	case s.trouble != "":
		row("Memory", "on, but not working")
		row("Server", "%s", s.trouble)
	default:
		row("Memory", "on")
		row("Server", "%s answers", s.ServerURL)
		if s.RecallLimit != "" {
			row("Recall", "%s", s.RecallLimit)
		}
		row("Entries", "%s", s.entries())
		if s.LastCheck != nil {
			row("Check", "%s", s.LastCheck)
		} else if len(s.Kinds) > 0 {
			row("Check", "none yet. 'pcgen memory check' finds entries that are out of date")
		}
		if s.Excess != nil {
			row("Briefing", "%s", safetext.Line(s.Excess.Problem))
		}
		if s.Handoff == nil {
			row("Handoff", "none")
		} else {
			row("Handoff", "%s (%s)", memory.OneLine(s.Handoff.Objective, 80), s.Handoff.Heading())
		}
		if s.MoreHandoffs > 0 {
			row("", "and %d more: 'pcgen memory handoffs --open'", s.MoreHandoffs)
		}
	}
	if line := s.preferences(); line != "" {
		row("You", "%s", line)
	}
	row("Learning", "%s", strings.Join(s.Learning.lines(), "\n         "))
	if line := s.toReview(); line != "" {
		row("Review", "%s", line)
	}
	row("Waiting", "%s", cli.Count(s.WaitingHere, "prompt"))
	var hosts []string
	for _, h := range s.Hosts {
		if h.State != "not set up" {
			hosts = append(hosts, h.Name+" is "+h.State)
		}
	}
	row("Hosts", "%s", cmp.Or(strings.Join(hosts, ", "), "none is set up"))
	if s.Next != "" {
		cli.Printf(w, "\nNext: %s\n", s.Next)
	}
}

// toReview is empty when nothing waits.
func (s *Status) toReview() string {
	var parts []string
	if s.ToReview != nil && s.ToReview.Lessons > 0 {
		parts = append(parts, cli.Count(s.ToReview.Lessons, "lesson"))
	}
	if s.ToReview != nil && s.ToReview.Candidates != nil && *s.ToReview.Candidates > 0 {
		parts = append(parts, cli.Count(*s.ToReview.Candidates, "Candidate")+" of the Server")
	}
	if parts == nil {
		return ""
	}
	return cli.List(parts, "and") + ": 'pcgen review'"
}

// entries names the commonest kinds.
func (s *Status) entries() string {
	const most = 8
	kinds := slices.SortedFunc(maps.Keys(s.Kinds), func(a, b string) int { return cmp.Or(s.Kinds[b]-s.Kinds[a], strings.Compare(a, b)) })
	total, parts := 0, []string{}
	for _, kind := range kinds {
		if total += s.Kinds[kind]; len(parts) < most {
			parts = append(parts, fmt.Sprintf("%d %s", s.Kinds[kind], memory.OneLine(kind, 30)))
		}
	}
	if total == 0 {
		return "none"
	}
	return fmt.Sprintf("%d (%s)", total, strings.Join(parts, ", "))
}
