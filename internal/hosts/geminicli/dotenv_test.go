package geminicli

import (
	"os"
	"path/filepath"
	"testing"

	"pcgen/internal/system/platform"
)

func TestWhichProxyIsTheProjects(t *testing.T) {
	for _, c := range []struct{ text, set, want string }{
		{"# HTTPS_PROXY=x.test\n", "x.test", ""},
		{"HTTPS_PROXY=y.test\n", "x.test", ""},
		{"export HTTPS_PROXY='x.test' # the office\r\n", "", "x.test"},
		{"HTTPS_PROXY=y.test\nHTTPS_PROXY=x.test\n", "", "x.test"},
		{"\ufeffHTTPS_PROXY=x.test", "", "x.test"},
		{"# old\rHTTPS_PROXY=x.test", "x.test", "x.test"},
		{"# old\u2028\u00a0HTTPS_PROXY=x.test", "x.test", "x.test"},
		{"A=\"open\nHTTPS_PROXY=x.test\nB=\"b\"", "x.test", "x.test"},
		{"HTTPS_PROXY\n=\n'x.test'", "x.test", "x.test"},
		{`HTTPS_PROXY="x.test\n"`, "x.test\n", "x.test\n"},
	} {
		if got := projectsProxy(t, c.text, map[string]string{"HTTPS_PROXY": c.set}); got != c.want {
			t.Errorf("%q with %q set gives %q, want %q", c.text, c.set, got, c.want)
		}
	}
}

func TestACopyThatTheHostMayHaveExpandedIsTheProjects(t *testing.T) {
	const copied = "u:p@x.test"
	for text, want := range map[string]string{
		"HTTPS_PROXY=u:p@${NONE}x.test":                         copied,
		"HTTPS_PROXY:\n u:p@${NONE}x.test":                      copied,
		"HTTPS_PROXY=\n'u\\'\n${NONE}'":                         copied,
		"HTTPS_PROXY=u:p@$HOST\nA=\"\nHTTPS_PROXY=y.test\n\"\n": copied,
		"HTTPS_PROXY=\nDATABASE=${HOST}/shop\n":                 "",
		"HTTPS_PROXY=\"y.test\"\nDATABASE=\"${HOST}/shop\"\n":   "",
	} {
		if got := projectsProxy(t, text, map[string]string{"HTTPS_PROXY": copied, copyPrefix + "HTTPS_PROXY": copied}); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
		if got := projectsProxy(t, text, map[string]string{"HTTPS_PROXY": copied}); got != "" {
			t.Errorf("%q claims %q, which is no copy", text, got)
		}
	}
}

func projectsProxy(t *testing.T, dotenv string, set map[string]string) (value string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ".env"), []byte(dotenv), 0o600); err != nil {
		t.Fatal(err)
	}
	set["HOME"] = filepath.Dir(dir)
	variables, _ := GeminiCLI{}.ProjectVariables(t.Context(), platform.Current().With(set), t.TempDir(), dir)
	for _, v := range variables {
		if v.Name == "HTTPS_PROXY" {
			value += v.Value
		}
	}
	return value
}
