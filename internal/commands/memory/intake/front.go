package intake

import (
	"strings"
)

var (
	frontMatter = pattern(`\A\s*(?:---[ \t]*\n((?:[ \t]*(?:#.*)?\n)*[ \t]*["']?[\w-]+["']?[ \t]*:(?s:.*?)\n)---|\+\+\+[ \t]*\n((?s:.*?)\n)\+\+\+)[ \t]*(?:\n|\z)`)
	// Cursor writes `globs: *.ts` and Claude Code writes values with a colon, both of which a YAML parser would refuse.
	frontField  = pattern(`^["']?([\w-]+)["']?[ \t]*(?::(?:\s|$)|=|:\b)(.*)`)
	lineComment = pattern(`(?m)(?:^|[ \t])#.*$`)
)

// front has the fields of a page's front matter, at any depth, by their names in lower case. A value may have several lines.
type front map[string]string

// cutFront reads front matter in YAML or TOML, and blanks it. Cursor sometimes puts its own before the author's.
func cutFront(text string) (front, string) {
	fields, end := front{}, 0
	for range 2 {
		found := frontMatter().FindStringSubmatch(text[end:])
		if found == nil {
			break
		}
		end += len(found[0])
		fields.read(found[1] + found[2])
	}
	return fields, blanked(text[:end]) + text[end:]
}

func (f front) read(text string) {
	values, name := map[string][]string{}, ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if field := frontField().FindStringSubmatch(line); field != nil {
			name, line = strings.ToLower(field[1]), field[2]
		}
		values[name] = append(values[name], line)
	}
	for name, lines := range values {
		if value := strings.TrimSpace(strings.Join(lines, "\n")); value != "" {
			f[name] = value
		}
	}
}

// text gives a field as one line.
func (f front) text(name string) string {
	return unquoted(strings.Join(strings.Fields(strings.TrimLeft(f[name], ">|-")), " "))
}

// list gives a field whose values are on lines of their own, in brackets, or between commas.
func (f front) list(name string) (values []string) {
	text := strings.TrimSpace(lineComment().ReplaceAllString(strings.TrimLeft(f[name], ">|-"), ""))
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	start, braces := 0, 0
	for at, r := range text + "\n" {
		switch {
		case r == '{':
			braces++
		case r == '}':
			braces--
		case r == '\n' || r == ',' && braces == 0:
			if value := strings.Trim(strings.TrimPrefix(strings.TrimSpace(text[start:at]), "- "), `"' `); value != "" && value != "null" {
				values = append(values, value)
			}
			start = at + 1
		}
	}
	return values
}

func unquoted(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return text[1:last]
	}
	return text
}
