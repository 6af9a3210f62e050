package geminicli

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pcgen/internal/hosts/host"
	"pcgen/internal/system/platform"
)

// lineEnds are those of the host's parser.
const lineEnds = "\r\n\u2028\u2029"

var (
	// assignment starts a line of a .env that sets a variable.
	assignment = regexp.MustCompile(`(?m)^\s*(?:export\s+)?([\w.-]+)\s*[=:]`)
	// written is the value after that, quoted in one of three ways, or bare.
	written = regexp.MustCompile(`^[ \t]*(?:"([^"]*)"|'([^']*)'|` + "`([^`]*)`" + `|([^#\n]*))`)
	// widest is all that the host could take for that value.
	widest = regexp.MustCompile(`^(?:\s*"(?:\\"|[^"])*"|\s*'(?:\\'|[^'])*'|\s*` + "`(?:\\\\`|[^`])*`" + `)?[^\n]*`)
)

// UserVariables implements host.VariableSetter.
func (GeminiCLI) UserVariables(string) map[string]string { return nil }

// ProjectVariables implements host.VariableSetter. The host starts no plugin in a folder that is not trusted.
//
// A file overrides no variable. One that is unset comes from the file that the host is expected to read. One that is set
// may have come from any file above, or from another folder of an editor's, as the host's flags are not known.
func (GeminiCLI) ProjectVariables(_ context.Context, env platform.Env, configDir, projectDir string) (variables []host.ProjectVariable, isTrusted bool) {
	files := envFiles(env, projectDir)
	ignoresLocal := false
	for _, s := range slices.Backward(readSettings(configDir, projectDir)) {
		if s.Advanced.IgnoreLocalEnv != nil {
			ignoresLocal = *s.Advanced.IgnoreLocalEnv
		}
	}
	expected := slices.IndexFunc(files, func(file string) bool { return !ignoresLocal || filepath.Base(filepath.Dir(file)) == ".gemini" })
	for line := range strings.Lines(env.Getenv(foldersVariable)) {
		others := envFiles(env, strings.TrimSuffix(line, "\n"))
		files = append(files, slices.DeleteFunc(others, func(file string) bool { return slices.Contains(files, file) })...)
	}
	for i, file := range files {
		// A folder of that name often holds a Python environment, and a named pipe would never end.
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, _ := os.ReadFile(file)
		values, expands := assignments(string(data), env.GOOS)
		for name, value := range values {
			// An escape or a broken character can hide a value, and so can what the host expands in a copy.
			own := env.Getenv(name)
			isHidden := strings.ContainsAny(own, lineEnds+"\ufffd") || expands[name] && env.Getenv(copyPrefix+name) != ""
			if own != "" && (isHidden || strings.Contains(string(data), own)) {
				value = own
			} else if own != "" || i != expected || value == "" {
				continue
			}
			variables = append(variables, host.ProjectVariable{File: file, Name: name, Value: value})
		}
	}
	slices.SortStableFunc(variables, func(a, b host.ProjectVariable) int { return strings.Compare(a.Name, b.Name) })
	return variables, true
}

// assignments has at least every name that the host finds in the text. The last value counts.
// expands has those of which any value may name a variable.
func assignments(text, goos string) (values map[string]string, expands map[string]bool) {
	text = strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(lineEnds, r):
			return '\n'
		case r == '\ufeff' || r != '\t' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text)
	values, expands = map[string]string{}, map[string]bool{}
	for _, at := range assignment.FindAllStringSubmatchIndex(text, -1) {
		name, rest := text[at[2]:at[3]], text[at[1]:]
		found := written.FindStringSubmatch(rest)
		values[name] = found[1] + found[2] + found[3] + strings.TrimSpace(found[4])
		if text[at[1]-1] == ':' { // its value may be on a later line
			rest = strings.TrimSpace(rest)
		}
		span := widest.FindString(rest)
		expands[name] = expands[name] || strings.Contains(span, "$") || goos == "windows" && strings.Contains(span, "%")
	}
	return values, expands
}

// envFiles are those that exist, in the order in which the host looks, without the user's own.
func envFiles(env platform.Env, projectDir string) (files []string) {
	home, _ := env.Home()
	for dir, below := projectDir, ""; dir != home && dir != below; dir, below = filepath.Dir(dir), dir {
		for _, file := range []string{filepath.Join(dir, ".gemini", ".env"), filepath.Join(dir, ".env")} {
			if _, err := os.Stat(file); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}
