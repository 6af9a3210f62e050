package localserver

import (
	"os"
	"slices"
	"strings"
	"testing"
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

func TestAStartKeepsTheProxyUntilItIsEmptiedOrAModelIsTriedWithout(t *testing.T) {
	const office = "http://ann:hunter2@office.test"
	t.Setenv("HTTPS_PROXY", "")
	t.Setenv("https_proxy", office)
	saved := settings{}
	takeNetwork(saved, false)
	if saved["HTTPS_PROXY"] != office || strings.Contains(saved.masked()["HTTPS_PROXY"]+saved.proxy(), "hunter2") {
		t.Errorf("saved %v, masked %v", saved, saved.masked())
	}
	os.Unsetenv("https_proxy")
	if takeNetwork(saved, false); saved["HTTPS_PROXY"] != "" {
		t.Errorf("after an empty value: %v", saved)
	}
	os.Unsetenv("HTTPS_PROXY")
	for hasTried, want := range map[bool]string{false: office, true: ""} {
		saved["HTTPS_PROXY"] = office
		if takeNetwork(saved, hasTried); saved["HTTPS_PROXY"] != want {
			t.Errorf("without the variable, and tried being %v: %v", hasTried, saved)
		}
	}
}
