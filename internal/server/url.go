package server

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// ErrPlainHTTP refuses a URL that would carry prompts and the token over a network unencrypted.
var ErrPlainHTTP = errors.New("plain HTTP is allowed only to this machine")

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// CheckURL returns a Server's URL in the form that the plugin uses. Its errors never repeat raw,
// which may hold a password.
func CheckURL(raw string, allowInsecureHTTP bool) (string, error) {
	raw = strings.TrimSpace(raw)
	u, err := url.Parse(raw)
	switch {
	case err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "":
		return "", errors.New("not an http or https URL; write it like " + DefaultURL)
	case u.User != nil:
		return "", errors.New("the URL holds a user name or password; a token belongs in the AUTHORIZATION variable")
	case strings.ContainsAny(raw, "?#"):
		return "", errors.New("the URL has a query or fragment; remove it")
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && (err != nil || port == 0) {
		return "", errors.New("the URL's port is not between 1 and 65535")
	}
	if u.Scheme == "http" && !allowInsecureHTTP && !isLoopback(u.Hostname()) {
		return "", fmt.Errorf("%w, and %s is another; use https", ErrPlainHTTP, u.Hostname())
	}
	// People paste the address of the Server's MCP endpoint.
	path := strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), "/mcp")
	return u.Scheme + "://" + Authority(u) + strings.TrimRight(path, "/"), nil
}

// Authority is a URL's host and port as JavaScript spells them: in lower case, without a default port.
func Authority(u *url.URL) string {
	host := strings.TrimSuffix(strings.ToLower(u.Host), ":"+defaultPorts[u.Scheme])
	return strings.TrimSuffix(host, ":")
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback() && !address.Is4In6()
}
