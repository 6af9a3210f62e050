package localserver

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pcgen/internal/platform"
)

func TestTheServerTakesItsNetworkFromItsSettings(t *testing.T) {
	t.Setenv("all_proxy", "socks5://terminal.test")
	t.Setenv("no_proxy", "terminal.test")
	pairs := environ(settings{"HTTP_PROXY": "http://office.test", "NO_PROXY": "wiki.test", embedding + "BASE_URL": "http://127.0.0.2:11434/v1"})
	if want := "NO_PROXY=localhost,127.0.0.1,::1,127.0.0.2,wiki.test"; pairs[len(pairs)-1] != want || !slices.Contains(pairs, "HTTP_PROXY=http://office.test") {
		t.Errorf("got %q, want %q last", pairs, want)
	}
	if strings.Contains(strings.Join(pairs, "\n"), "terminal.test") {
		t.Errorf("the terminal's variables reach the Server: %q", pairs)
	}
}

func TestAStartKeepsTheProxyUnlessItTriedAModelWithout(t *testing.T) {
	variables := map[string]string{"https_proxy": "http://ann:hunter2@office.test"}
	s, saved := Server{env: platform.Env{Getenv: func(name string) string { return variables[name] }}}, settings{}
	s.takeNetwork(saved, false)
	clear(variables)
	s.takeNetwork(saved, false)
	if want := (settings{"HTTPS_PROXY": "http://ann:hunter2@office.test"}); !maps.Equal(saved, want) || strings.Contains(saved.masked()["HTTPS_PROXY"], "hunter2") {
		t.Errorf("saved %v, masked %v", saved, saved.masked())
	}
	if s.takeNetwork(saved, true); len(saved) > 0 {
		t.Errorf("after a model was tried: %v", saved)
	}
}
