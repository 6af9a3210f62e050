package localserver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pcgen/internal/problem"
)

// Options are the flags of start. What is not given stays as it was.
type Options struct {
	Port              *uint16
	AtLogin           *bool
	Model, Embeddings Model
	// Set has more of the Server's settings, each as NAME=VALUE.
	Set []string
	// HostsURL is where the hosts look for a Server on this machine, if they agree. IsGiven is false for their default.
	HostsURL string
	IsGiven  bool
}

func (o Options) changesSettings() bool {
	return o.Model != Model{} || o.Embeddings != Model{} || len(o.Set) > 0
}

// port is where the Server should listen. isNamed tells that the user has named it.
func (s Server) port(o Options, current *setup) (port string, isNamed bool, err error) {
	switch hosts, _ := url.Parse(o.HostsURL); {
	case o.Port != nil:
		port, isNamed = strconv.Itoa(int(*o.Port)), true
	case current != nil:
		port, isNamed = current.Settings[portSetting], true
	case s.env.Getenv(portSetting) != "":
		port, isNamed = strings.TrimSpace(s.env.Getenv(portSetting)), true
	case o.IsGiven && hosts != nil && hosts.Scheme == "http" && hosts.Path == "" && hosts.Port() != "":
		port = hosts.Port()
	default:
		port = strconv.Itoa(DefaultPort)
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", false, problem.BadInput(fmt.Errorf("%q is no port", port)).WithRemedy("Give --port a number from 1 to 65535")
	}
	return port, isNamed, nil
}

// firstSetup takes over the data and the models that "powercontext server run" would have had in this terminal.
func (s Server) firstSetup() (*setup, error) {
	data, err := defaultDataDir(s.env)
	if named := s.env.Getenv(database + "URL"); err == nil && named != "" {
		file, isSQLite := strings.CutPrefix(named, "sqlite+aiosqlite:///")
		if data = filepath.Dir(file); !isSQLite || !filepath.IsAbs(file) || filepath.Base(file) != databaseName {
			err = problem.Errorf("%sURL names a database that pcgen cannot run", database).
				WithRemedy("pcgen runs a SQLite file named %s, in the folder %s. Move the file and unset that variable, or run this Server yourself", databaseName, dataVariable)
		}
	}
	if err != nil {
		return nil, problem.BadInput(err)
	}
	first := settings{dataVariable: data, hostSetting: loopback, prefix + "DASHBOARD_ENABLED": "true", prefix + "LOGGING_FILE": "true"}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if value != "" && !strings.ContainsAny(value, "\r\n") && (strings.HasPrefix(name, prefix+"INFERENCE_") || strings.HasPrefix(name, prefix+"RUNTIME_")) {
			first[name] = value
		}
	}
	s.takeOverKey(first, generation)
	s.takeOverKey(first, embedding)
	return &setup{record{AtLogin: true}, first}, nil
}

// wanted lays the options over the current setup, and tries each model that they name.
func (s Server) wanted(ctx context.Context, o Options, current *setup, port string) (next *setup, err error) {
	if current != nil {
		next = &setup{current.record, maps.Clone(current.Settings)}
		if port != current.Started[portSetting] {
			next.EarlierURLs = append(slices.Clone(next.EarlierURLs), current.Started.url())
		}
	} else if next, err = s.firstSetup(); err != nil {
		return nil, err
	}
	next.Settings[portSetting] = port
	if o.AtLogin != nil {
		next.AtLogin = *o.AtLogin
	}
	extra, err := parseSet(o.Set)
	if err != nil {
		return nil, problem.BadInput(err)
	}
	if err := s.setModel(ctx, next.Settings, o.Model); err != nil {
		return nil, err
	}
	if err := s.setEmbeddings(ctx, next.Settings, o.Embeddings); err != nil {
		return nil, err
	}
	for name, value := range extra {
		if next.Settings[name] = value; value == "" {
			delete(next.Settings, name)
		}
	}
	return next, nil
}

var (
	secretSetting = regexp.MustCompile(`_(?:KEY|TOKEN|HEADERS|PASSWORD|SECRET)$`)
	modelSetting  = regexp.MustCompile(`_(?:BASE_URL|GENERATION_MODEL|EMBEDDING_MODEL)$`)
	fixedSetting  = regexp.MustCompile(`^` + prefix + `(?:HTTP_HOST|HTTP_PORT|DATABASE|ACCESS|AUTH|LOGGING_DIRECTORY)`)
)

// parseSet takes a name with or without the Server's prefix.
func parseSet(pairs []string) (settings, error) {
	set := settings{}
	for _, pair := range pairs {
		found := assignment.FindStringSubmatch(pair)
		if found == nil || strings.ContainsFunc(pair, func(r rune) bool { return !strconv.IsPrint(r) }) {
			return nil, errors.New("--set takes NAME=VALUE, on one line")
		}
		name := prefix + strings.TrimPrefix(strings.ToUpper(found[1]), prefix)
		switch {
		case secretSetting.MatchString(name):
			return nil, problem.Errorf("--set takes no secret, as others can see a command line").WithRemedy("A model's key is read from OPENAI_API_KEY or ANTHROPIC_API_KEY")
		case modelSetting.MatchString(name):
			return nil, problem.Errorf("--set cannot change %s, which would take a key to another address", found[1]).WithRemedy("Use --model or --embeddings, with its URL")
		case fixedSetting.MatchString(name) || strings.HasSuffix(name, dataVariable):
			return nil, problem.Errorf("--set cannot change %s", found[1]).
				WithRemedy("pcgen's Server is for one person: it has SQLite and no token, and listens on this machine alone. --port sets its port")
		}
		set[name] = found[2]
	}
	return set, nil
}
