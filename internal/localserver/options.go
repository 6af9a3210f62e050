package localserver

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pcgen/internal/system/problem"
)

// Options are the flags of start. What is not given stays as it was.
type Options struct {
	Port              *uint16
	AtLogin           *bool
	Model, Embeddings Model
	// Set has more of the Server's settings, each as NAME=VALUE.
	Set    []string
	Sought Sought
}

func (o Options) changesSettings() bool {
	return o.Model != Model{} || o.Embeddings != Model{} || len(o.Set) > 0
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
func (s Server) wanted(ctx context.Context, o Options, current *setup, at address) (next *setup, err error) {
	if current != nil {
		next = &setup{current.record, maps.Clone(current.Settings)}
		if at.port != current.Started[portSetting] {
			next.EarlierURLs = append(slices.Clone(next.EarlierURLs), current.Started.url())
		}
	} else if next, err = s.firstSetup(); err != nil {
		return nil, err
	}
	next.Settings[portSetting] = at.port
	next.EarlierURLs = append(next.EarlierURLs, at.left...)
	takeNetwork(next.Settings, o.Model.isTried() || o.Embeddings.isTried())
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
	secretSetting = regexp.MustCompile(`_(?:KEY|TOKEN|HEADERS|PASSWORD|SECRET)$|^(?:HTTPS?_PROXY|PIP_INDEX_URL|UV_DEFAULT_INDEX)$`)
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
				WithRemedy("pcgen's Server is for one person: it has SQLite and a token of its own, and listens on this machine alone. --port sets its port")
		}
		set[name] = found[2]
	}
	return set, nil
}
