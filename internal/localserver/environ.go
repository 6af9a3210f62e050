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
var networkVariables = []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "PIP_INDEX_URL", "UV_DEFAULT_INDEX"}

// takeNetwork keeps this terminal's variables. One that it lacks stays, unless a model was tried without it.
func takeNetwork(into settings, hasTried bool) {
	for _, name := range networkVariables {
		upper, hasUpper := os.LookupEnv(name)
		lower, hasLower := os.LookupEnv(strings.ToLower(name))
		if value := strings.TrimSpace(cmp.Or(upper, lower)); value != "" && !strings.ContainsAny(value, "\r\n") {
			into[name] = value
		} else if hasUpper || hasLower || hasTried {
			delete(into, name)
		}
	}
}

// proxy is for a person to read, so it has no password.
func (s settings) proxy() string {
	address := cmp.Or(s["HTTPS_PROXY"], s["HTTP_PROXY"])
	return address[strings.LastIndex(address, "@")+1:]
}

var (
	// foreignVariable would have the Server behave otherwise than it will after a reboot, or send a key to the wrong model.
	foreignVariable = regexp.MustCompile(`(?i)^(?:POWERCONTEXT_|OPENAI_|ANTHROPIC_|PYTHONPATH=|PYTHONHOME=|PYTHONSAFEPATH=|VIRTUAL_ENV=)`)
	routeVariable   = regexp.MustCompile(`(?i)^(?:(?:HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR))=`)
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
