package document

import (
	"go.yaml.in/yaml/v4"

	"pcgen/internal/system/jsonc"
)

// The limits on any document. Package jsonc holds JSON to them, and this file does the same for YAML.
const (
	MaxBytes  = jsonc.MaxBytes
	MaxDepth  = jsonc.MaxDepth
	MaxValues = jsonc.MaxValues
)

const (
	tooDeepRemedy = "Move the inner ones out, and refer to them with $ref"
	tooManyRemedy = "Use $ref for what repeats"
)

func tooDeep(at Position) error { return at.Errorf("%w", jsonc.ErrTooDeep).WithRemedy(tooDeepRemedy) }

// checkYAMLText refuses too many values before the YAML library allocates several hundred bytes for each.
// It estimates them from the punctuation that starts one, so such punctuation inside text counts too.
func checkYAMLText(file string, data []byte) error {
	values, keyIsCounted := 0, false
	for i, c := range data {
		switch c {
		case ',', '[', '{':
			values, keyIsCounted = values+1, true
		case '-', '?', ':':
			if i+1 < len(data) && data[i+1] > ' ' && data[i+1] <= '~' {
				continue // part of a word
			}
			if values++; c != '-' && !keyIsCounted {
				values++
			}
			keyIsCounted = false
		}
		if values > MaxValues {
			return positionAt(file, data, i).Errorf("%w", jsonc.ErrTooManyValues).WithRemedy(tooManyRemedy)
		}
	}
	return nil
}

// yamlSize measures parsed YAML with its aliases expanded, before any of it is copied.
type yamlSize struct {
	file                 string
	values, aliasedBytes int
}

func (s *yamlSize) check(y *yaml.Node, depth int, inAlias bool) error {
	if s.values++; inAlias {
		s.aliasedBytes += len(y.Value)
	}
	switch at := (Position{s.file, y.Line, y.Column}); {
	case depth > MaxDepth:
		return tooDeep(at)
	case s.values > MaxValues:
		return at.Errorf("%w, counting what aliases stand for", jsonc.ErrTooManyValues).WithRemedy(tooManyRemedy)
	case s.aliasedBytes > MaxBytes:
		return at.Errorf("aliases stand for more than %d MiB of text", MaxBytes>>20).WithRemedy(tooManyRemedy)
	case y.Kind == yaml.AliasNode:
		return s.check(y.Alias, depth+1, true)
	}
	for _, child := range y.Content {
		if err := s.check(child, depth+1, inAlias); err != nil {
			return err
		}
	}
	return nil
}
