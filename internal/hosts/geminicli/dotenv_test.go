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
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, ".env"), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		env := platform.Current().With(map[string]string{"HOME": filepath.Dir(dir), "HTTPS_PROXY": c.set})
		variables, _ := GeminiCLI{}.ProjectVariables(t.Context(), env, t.TempDir(), dir)
		got := ""
		for _, v := range variables {
			if v.Name == "HTTPS_PROXY" {
				got += v.Value
			}
		}
		if got != c.want {
			t.Errorf("%q with %q set gives %q, want %q", c.text, c.set, got, c.want)
		}
	}
}
