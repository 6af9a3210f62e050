package schema

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pcgen/generator/internal/document"
)

// Check finds the first way in which a value that a person wrote breaks a schema. It serves policy
// files and pinned values; the model's arguments are checked by the runtime.
func (set *Set) Check(s *Schema, value *document.Node, name string) error {
	var allowed []string
	var first error
	for _, alternative := range set.Alternatives(s) {
		if !alternative.Allows(typeOf(value)) {
			allowed = append(allowed, alternative.Type...)
			continue
		}
		err := set.checkFlattened(alternative, value, name)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	if first != nil {
		return first
	}
	remedy := "Correct the value, and check its indentation"
	switch {
	case slices.Contains(allowed, "boolean") && value.Is(document.String):
		remedy = "Write true or false, without quotes"
	case (slices.Contains(allowed, "integer") || slices.Contains(allowed, "number")) && value.Is(document.String):
		remedy = "Write the number in plain digits, without quotes or a unit"
	case value.Is(document.Null):
		remedy = "Give it a value, or remove it"
	case slices.Contains(allowed, "string") && len(value.Items) == 0:
		remedy = "Put quotes around it"
	}
	for i, kind := range allowed {
		allowed[i] = withArticle(kind)
	}
	return value.Errorf("%s must be %s, and this is %s", name, strings.Join(allowed, " or "), withArticle(value.Kind)).
		WithRemedy("%s", remedy)
}

func typeOf(value *document.Node) string {
	if value.Is(document.Number) && !strings.ContainsAny(value.Text, ".e") {
		return "integer"
	}
	return string(value.Kind)
}

func (set *Set) checkFlattened(s *Schema, value *document.Node, name string) error {
	if s.Enum != nil && !hasValue(s.Enum, value) {
		known := (&document.Node{Kind: document.Array, Items: s.Enum}).Strings()
		return value.Errorf("%s cannot be %s", name, value.JSON()).
			WithRemedy("%s", document.Suggest(value.Text, known, "Use one of: "+strings.Join(known, ", ")))
	}
	switch value.Kind {
	case document.Number:
		return checkRange(value, name+" must be", "", value.Float(), s.Minimum, s.Maximum)
	case document.String:
		// Compile keeps only patterns that Go reads.
		if s.Pattern != "" && !regexp.MustCompile(s.Pattern).MatchString(value.Text) {
			if s.Pattern == `\S` {
				return value.Errorf("%s is blank", name).WithRemedy("Write some text")
			}
			return value.Errorf("%s has the wrong form", name).WithRemedy("Make it match %s", s.Pattern)
		}
		return checkRange(value, name+" must have", " characters", float64(utf8.RuneCountInString(value.Text)), s.MinLength, s.MaxLength)
	case document.Array:
		for i, item := range value.Items {
			if err := set.Check(cmp.Or(s.Items, &Schema{}), item, name+"["+strconv.Itoa(i)+"]"); err != nil {
				return err
			}
		}
		return checkRange(value, name+" must have", " items", float64(len(value.Items)), s.MinItems, s.MaxItems)
	case document.Object:
		return set.checkObject(s, value, name)
	}
	return nil
}

func (set *Set) checkObject(s *Schema, value *document.Node, name string) error {
	for key, member := range value.Members {
		rule := cmp.Or(s.Properties[key.Text], s.additional())
		if rule == nil && s.Closed() {
			known := slices.Sorted(maps.Keys(s.Properties))
			return key.Errorf("%s has no key %q", name, key.Text).
				WithRemedy("%s", document.Suggest(key.Text, known, "Its keys are: "+strings.Join(known, ", ")))
		}
		if err := set.Check(cmp.Or(rule, &Schema{}), member, key.Text); err != nil {
			return err
		}
	}
	for _, key := range s.Required {
		if value.Get(key) == nil {
			return value.Errorf("%s lacks the key %q", name, key).WithRemedy("Add it")
		}
	}
	return nil
}

func checkRange(value *document.Node, subject, unit string, size float64, least, most *float64) error {
	switch {
	case least != nil && size < *least:
		return value.Errorf("%s at least %s%s", subject, formatNumber(*least), unit).WithRemedy("Correct it, or remove it")
	case most != nil && size > *most:
		return value.Errorf("%s at most %s%s", subject, formatNumber(*most), unit).WithRemedy("Correct it, or remove it")
	}
	return nil
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
