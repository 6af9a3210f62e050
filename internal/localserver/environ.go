package localserver

import (
	"cmp"
	"maps"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// networkVariables say how this machine reaches a model or PyPI. A login service has none, so they are kept with the settings.
var networkVariables = []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "PIP_INDEX_URL", "UV_DEFAULT_INDEX"}

// takeNetwork keeps this terminal's variables. One that has none changes nothing, unless a model was tried from it.
func (s Server) takeNetwork(into settings, hasTried bool) {
	here := settings{}
	for _, name := range networkVariables {
		if value := cmp.Or(s.env.Getenv(name), s.env.Getenv(strings.ToLower(name))); value != "" && !strings.ContainsAny(value, "\r\n") {
			here[name] = value
		}
	}
	if hasTried {
		maps.DeleteFunc(into, func(name, _ string) bool { return slices.Contains(networkVariables, name) })
	}
	maps.Copy(into, here)
}

var (
	// foreignVariable would have the Server behave otherwise than it will after a reboot, or send a key to the wrong model.
	foreignVariable = regexp.MustCompile(`(?i)^(?:POWERCONTEXT_|OPENAI_|ANTHROPIC_|PYTHONPATH=|PYTHONHOME=|PYTHONSAFEPATH=|VIRTUAL_ENV=)`)
	routeVariable   = regexp.MustCompile(`(?i)^(?:(?:HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)=`)
)

// environ is that of a program that pcgen runs. With settings, the program takes its way to the network from them alone.
func environ(with settings) []string {
	pairs := slices.DeleteFunc(os.Environ(), foreignVariable.MatchString)
	if with == nil {
		return pairs
	}
	pairs = slices.DeleteFunc(pairs, routeVariable.MatchString)
	for _, name := range slices.Sorted(maps.Keys(with)) {
		pairs = append(pairs, name+"="+with[name])
	}
	return append(pairs, "NO_PROXY="+with.unproxied())
}

// unproxied adds this machine to NO_PROXY. Python would send a proxy what is meant for a local model.
func (s settings) unproxied() string {
	if s["NO_PROXY"] == "*" {
		return "*"
	}
	hosts := []string{"localhost", loopback, "::1"}
	for name, value := range s {
		if address, err := url.Parse(value); err == nil && strings.HasSuffix(name, "_BASE_URL") && isLoopback(address.Hostname()) {
			hosts = append(hosts, address.Hostname())
		}
	}
	return strings.TrimSuffix(strings.Join(append(hosts, s["NO_PROXY"]), ","), ",")
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
