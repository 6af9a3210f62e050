// Package server finds the PowerContext Server by the plugin's rules, and talks to it with the plugin's guards.
package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/problem"
)

// DefaultURL is where a Server listens unless it is told otherwise.
const DefaultURL = "http://127.0.0.1:8000"

const (
	fromSetup      = "pcgen setup"
	fromDefault    = "the default"
	sharedVariable = "POWERCONTEXT_CLIENT_SERVER_URL"
)

// Host is a host's name, with what its setup saved.
type Host struct {
	Name              string
	SavedURL          string
	AllowInsecureHTTP bool
}

// Variable is the name under which a host's plugin reads a setting: POWERCONTEXT_CLAUDE_SCOPE_ID.
func (h Host) Variable(setting string) string {
	word, _, _ := strings.Cut(h.Name, "-")
	return "POWERCONTEXT_" + strings.ToUpper(word) + "_" + setting
}

// Setting is the value of one of the host's variables.
func (h Host) Setting(setting string) string {
	_, value := firstSet(h.Variable(setting))
	return value
}

// Endpoint is a Server as one host's plugin would reach it from this environment.
type Endpoint struct {
	Host Host
	URL  string
	// From names the variable or file that gave the URL.
	From string
	// Anonymous withholds the token, as a process would that does not have it.
	Anonymous bool
}

// HasAuthorization tells whether requests carry a token. The token itself stays in the environment.
func (e Endpoint) HasAuthorization() bool { return !e.Anonymous && e.authorization() != "" }

// Same tells whether two endpoints make the same requests.
func (e Endpoint) Same(other Endpoint) bool {
	return e.URL == other.URL && e.HasAuthorization() == other.HasAuthorization() && (!e.HasAuthorization() || e.authorization() == other.authorization())
}

// TokenMark is the checksum by which a plugin's status names its token.
func (e Endpoint) TokenMark() (mark int) {
	for _, letter := range e.authorization() {
		mark = (mark*257 + int(letter)) % 65521
	}
	return mark
}

func (e Endpoint) authorization() string { return e.Host.Setting("AUTHORIZATION") }

// Find returns the endpoint of the first host that has a URL or a token of its own, or else of the
// first host. One host's token never goes to another's URL. Errors are problem.BadInput.
func Find(first Host, others ...Host) (Endpoint, error) {
	for _, host := range append([]Host{first}, others...) {
		endpoint, err := find(host)
		if err != nil {
			return Endpoint{}, problem.BadInput(err)
		}
		if endpoint.HasAuthorization() || endpoint.From != fromDefault && endpoint.From != sharedVariable {
			return endpoint, nil
		}
	}
	return find(first)
}

func find(host Host) (Endpoint, error) {
	from, raw := firstSet(host.Variable("BASE_URL"), host.Variable("SERVER_URL"), host.Variable("ENDPOINT"), sharedVariable)
	if raw == "" {
		from, raw = fromSetup, host.SavedURL
	}
	path := clientsPath()
	client, err := readClient(path, host.Name)
	if raw == "" {
		if err != nil {
			return Endpoint{}, err
		}
		from, raw = path, client.SavedURL
	}
	if raw == "" {
		from, raw = fromDefault, DefaultURL
	}
	url, err := CheckURL(raw, consented(raw, host, client))
	if errors.Is(err, ErrPlainHTTP) {
		err = fmt.Errorf("%w, or set %s=true", err, host.Variable("ALLOW_INSECURE_HTTP"))
	}
	if err != nil {
		return Endpoint{}, fmt.Errorf("the Server URL from %s: %w", from, err)
	}
	return Endpoint{Host: host, URL: url, From: from}, nil
}

// consented tells whether plain HTTP may leave the machine. Saved consent covers only the URL saved with it.
func consented(raw string, host, client Host) bool {
	if _, value := firstSet(host.Variable("ALLOW_INSECURE_HTTP"), "POWERCONTEXT_CLIENT_ALLOW_INSECURE_HTTP"); value != "" {
		return map[string]bool{"1": true, "true": true, "yes": true, "on": true}[strings.ToLower(value)]
	}
	url, _ := CheckURL(raw, true)
	for _, saved := range []Host{host, client} {
		if savedURL, err := CheckURL(saved.SavedURL, true); err == nil && savedURL == url && saved.AllowInsecureHTTP {
			return true
		}
	}
	return false
}

func firstSet(names ...string) (name, value string) {
	for _, name := range names {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return name, value
		}
	}
	return "", ""
}

func clientsPath() string {
	if _, path := firstSet("POWERCONTEXT_CLIENT_CONFIG_FILE"); path != "" {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".config", "powercontext", "clients.json")
}

// readClient reads what PowerContext's own setup saved for a host.
func readClient(path, name string) (Host, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Host{}, nil
	} else if err != nil {
		return Host{}, err
	}
	var file struct {
		Version int
		Hosts   map[string]struct {
			ServerURL         string `json:"server_url"`
			AllowInsecureHTTP bool   `json:"allow_insecure_http"`
		}
	}
	if err := jsonedit.Decode(data, &file); err != nil {
		return Host{}, fmt.Errorf("%s:%w; mend the file or remove it", path, err)
	}
	if file.Version != 1 {
		return Host{}, fmt.Errorf("%s: it lacks \"version\": 1; name the Server with 'pcgen setup %s --server-url URL'", path, name)
	}
	return Host{Name: name, SavedURL: file.Hosts[name].ServerURL, AllowInsecureHTTP: file.Hosts[name].AllowInsecureHTTP}, nil
}
