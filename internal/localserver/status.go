package localserver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"pcgen/internal/cli"
	"pcgen/internal/server"
	"pcgen/internal/system/problem"
)

// Status is the result of status, start, restore and upgrade.
type Status struct {
	// Managed is false for a Server that pcgen did not start. Only its URL and its release are known.
	Managed bool   `json:"managed"`
	Running bool   `json:"running"`
	URL     string `json:"url"`
	Release string `json:"release,omitempty"`
	// Private tells that only the holder of its token can use it.
	Private bool `json:"private"`
	// AtLogin tells whether a service manager brings it back after a reboot.
	AtLogin    bool   `json:"at_login"`
	PID        int32  `json:"pid,omitempty"`
	Model      string `json:"model,omitempty"`
	Embeddings string `json:"embeddings,omitempty"`
	Proxy      string `json:"proxy,omitempty"`
	Program    string `json:"program,omitempty"`
	Settings   string `json:"settings,omitempty"`
	DataDir    string `json:"data_dir,omitempty"`
	// Changed tells whether the command did anything, and Backup has the database that it replaced.
	Changed bool     `json:"changed"`
	Backup  string   `json:"backup,omitempty"`
	Notices []string `json:"notices,omitempty"`
	// EarlierURLs are those that this Server has had, and LeftURLs those that this start has added to them.
	EarlierURLs, LeftURLs []string `json:"-"`

	heading      string
	isSupervised bool
}

func (s Server) statusOf(ctx context.Context, current *setup) *Status {
	with := current.Settings
	status := &Status{
		Managed: true, URL: with.url(), Release: current.Program.Release, AtLogin: s.startsAtLogin(), Private: s.access().Token != "", EarlierURLs: current.EarlierURLs,
		Model: with[generation+"MODEL"], Embeddings: with[embedding+"MODEL"], Proxy: with.proxy(), Program: current.Program.Path, Settings: s.settingsPath(), DataDir: with.dataDir(),
	}
	supervisor, served := s.ids(ctx)
	status.PID, status.Running, status.isSupervised = served, served != 0 && s.answers(ctx, current), supervisor != 0
	if !status.Private {
		status.Notices = append(status.Notices, "Every account on this machine can read and change its Memory. 'pcgen server start' makes it private.")
	} else if status.Running && !status.isSupervised {
		status.Notices = append(status.Notices, "Nothing would start it again after a crash. 'pcgen server start' mends that.")
	}
	if IsRecallWeak(status.Release) {
		status.Notices = append(status.Notices, "Warning: "+WeakRecall(status.Release)+". Run 'pcgen server upgrade'.")
	}
	return status
}

func (s Server) foreignStatus(ctx context.Context, url string) *Status {
	return &Status{Running: true, URL: url, Release: s.at(url, "").Release(ctx)}
}

// Known gives pcgen's own Server as its files describe it, or nil. It asks no process and no port.
func (s Server) Known() *Status {
	current, _ := s.load() // the server commands say what is wrong
	if current == nil {
		return nil
	}
	return &Status{Managed: true, Private: s.access().Token != "", URL: current.Settings.url(), Release: current.Program.Release, DataDir: current.Settings.dataDir(), EarlierURLs: current.EarlierURLs}
}

// IsPersonal tells whether an endpoint is the Server that pcgen runs, also before that has a token. local may be nil.
func IsPersonal(e server.Endpoint, local *Status) bool {
	return e.OwnerToken != "" || local != nil && local.Managed && local.URL == e.URL
}

// Status changes nothing. Its error is a finding when pcgen's Server does not answer.
func (s Server) Status(ctx context.Context, sought Sought) (*Status, error) {
	current, err := s.load()
	if err != nil {
		return nil, err
	}
	if current == nil {
		if sought.URL != "" && s.mayUse(ctx, sought.URL, sought) {
			return s.foreignStatus(ctx, sought.URL), nil
		}
		return nil, noServer()
	}
	status := s.statusOf(ctx, current)
	if status.PID == 0 && portIsFree(ctx, current.Settings[portSetting]) != nil {
		status.Notices = append(status.Notices, "Another program has its port, and the plugins send it nothing. To use a Server of your own there, run 'pcgen server uninstall'.")
	}
	if current.isEdited() {
		status.Notices = append(status.Notices, "The settings have been edited since the last start. 'pcgen server start' applies them.")
	}
	if exists(s.journalPath()) {
		status.Notices = append(status.Notices, "A change is under way, or was interrupted. 'pcgen server start' waits for it, finishes it or undoes it.")
	}
	if !status.Running {
		return status, cli.Finding("the Server is not running")
	}
	return status, nil
}

// Headline says in one sentence whether there is a Server, and where.
func (s *Status) Headline() string {
	switch {
	case s.heading != "":
		return s.heading
	case !s.Managed:
		return "A Server that pcgen did not start answers at " + s.URL + ". It is used, and left alone."
	case s.Changed:
		return "Started the Server at " + s.URL + "."
	case s.Running:
		return "The Server is running at " + s.URL + "."
	case s.PID != 0:
		return "The Server is starting, or hangs. 'pcgen server start' starts it afresh."
	case s.isSupervised:
		return "The Server has stopped, and is tried again by itself. 'pcgen server logs' says why, and 'pcgen server start' tries now."
	}
	return "The Server is not running. 'pcgen server start' starts it at " + s.URL + "."
}

func (s *Status) Print(w io.Writer) {
	cli.Printf(w, "%s\n", s.Headline())
	row := func(name, value string) {
		if value != "" && s.Managed {
			cli.Printf(w, "  %-11s %s\n", name, value)
		}
	}
	bare := func(model string) string { return model[strings.Index(model, ":")+1:] }
	row("Release", fmt.Sprintf("%s (%s)", s.Release, s.Program))
	if s.Running {
		row("Dashboard", "'pcgen memory open' signs you in")
		row("At login", map[bool]string{true: "it starts by itself", false: "no, it runs detached: after a reboot, run 'pcgen server start'"}[s.AtLogin])
	}
	row("Model", cmp.Or(bare(s.Model), "none; 'pcgen server start --model NAME' has it draft entries from your prompts"))
	row("Embeddings", cmp.Or(bare(s.Embeddings), "none; 'pcgen server start --embeddings NAME' has it match by meaning"))
	row("Proxy", s.Proxy)
	row("Data", s.DataDir)
	row("Settings", s.Settings)
	row("Backup", s.Backup)
	for _, notice := range s.Notices {
		cli.Printf(w, "\n%s\n", notice)
	}
}

// Outcome is the result of stop, backup and uninstall.
type Outcome struct {
	Changed bool   `json:"changed"`
	Backup  string `json:"backup,omitempty"`
	DataDir string `json:"data_dir,omitempty"`

	words string
}

func (o *Outcome) Print(w io.Writer) { cli.Printf(w, "%s\n", o.words) }

func noServer() error {
	return problem.Errorf("pcgen runs no Server on this machine").WithRemedy("'pcgen setup --start-server' starts one, and points the hosts at it")
}
