package project

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	driveLetter = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
	scpForm     = regexp.MustCompile(`^(?:[^@/\s]+@)?([^:/\s]+):(.+)$`)
	urlForm     = regexp.MustCompile(`^(?i)(https?|ssh|git)://(?:[^/?#]*@)?(\[[0-9a-f:.]+\]|[^/?#:\s\[\]<>^|\\]+)(?::(\d*))?(/[^?#]*)?(?:[?#].*)?$`)
)

// splitRemote reads a remote as the plugins do, with JavaScript's URL. net/url differs from that: it refuses
// some passwords and keeps default ports, and either would give the project another id than the plugin's.
func splitRemote(remote string) (host, path string) {
	if !strings.Contains(remote, "://") {
		if match := scpForm.FindStringSubmatch(remote); match != nil && !driveLetter.MatchString(remote) {
			return match[1], match[2]
		}
		return "", ""
	}
	if strings.HasPrefix(strings.ToLower(remote), "http") {
		remote = strings.ReplaceAll(remote, `\`, "/")
	}
	match := urlForm.FindStringSubmatch(remote)
	if match == nil {
		return "", ""
	}
	host = match[2]
	if match[3] != "" {
		port, err := strconv.ParseUint(match[3], 10, 16)
		if err != nil {
			return "", ""
		}
		if usual, ok := map[string]uint64{"http": 80, "https": 443}[strings.ToLower(match[1])]; !ok || port != usual {
			host += fmt.Sprintf(":%d", port)
		}
	}
	return host, urlPath(match[4])
}

// urlPath resolves dot segments, and escapes the bytes that the URL Standard escapes in a path.
func urlPath(path string) string {
	var segments []string
	for segment := range strings.SplitSeq(path, "/") {
		switch strings.ReplaceAll(strings.ToLower(segment), "%2e", ".") {
		case ".":
		case "..":
			segments = segments[:max(0, len(segments)-1)]
		default:
			segments = append(segments, segment)
		}
	}
	var escaped strings.Builder
	for _, b := range []byte(strings.Join(segments, "/")) {
		if b <= ' ' || b > '~' || strings.IndexByte("\"<>^`{}", b) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}
