package releasetest

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var publicPackages = []string{"pcgen/generator", "pcgen/openapi", "pcgen/out/routes", "pcgen/policy", "pcgen/templates"}

// GoAPI describes all that the public packages of a checkout export.
func GoAPI(t testing.TB, checkout string) (facts Facts) {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-f", "{{.Export}}"}, publicPackages...)...)
	list.Dir, list.Stderr = checkout, os.Stderr
	compiled, err := list.Output()
	must(t, err)
	for i, archive := range strings.Split(strings.TrimSpace(string(compiled)), "\n") {
		open := func(string) (io.ReadCloser, error) { return os.Open(archive) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(publicPackages[i])
		must(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				facts = append(facts, describe(pkg.Path()+"."+name, object)...)
			}
		}
	}
	return facts
}

func describe(name string, object types.Object) Facts {
	if _, isType := object.(*types.TypeName); !isType {
		keyword, _, _ := strings.Cut(object.String(), " ")
		return Facts{keyword + " " + name + " " + typeText(object.Type())}
	}
	var facts Facts
	if structure, ok := object.Type().Underlying().(*types.Struct); ok {
		facts = Facts{"type " + name + " struct"}
		for i := range structure.NumFields() {
			if field := structure.Field(i); field.Exported() {
				facts = append(facts, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, field.Name(), typeText(field.Type()), structure.Tag(i))))
			}
		}
	} else {
		facts = Facts{"type " + name + " " + typeText(object.Type().Underlying())}
	}
	for prefix, receiver := range map[string]types.Type{"": object.Type(), "*": types.NewPointer(object.Type())} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				facts = append(facts, fmt.Sprintf("method (%s%s).%s %s", prefix, name, method.Obj().Name(), typeText(method.Type())))
			}
		}
	}
	return facts
}

// typeText leaves out the names of a function's parameters and results, which no caller depends on.
func typeText(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t.String()
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for v := range tuple.Variables() {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(variables...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic()).String()
}

var (
	idTable  = regexp.MustCompile(`(?m)^\| Id \|.*\n((?:\|.*\n)+)`)
	idColumn = regexp.MustCompile("(?m)^\\| `([^|]+)` \\|")
)

// DocumentedIDs lists the ids of doctor and diff in a checkout's manual, many of which only a fault brings out.
func DocumentedIDs(t testing.TB, checkout string) (facts Facts) {
	t.Helper()
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	must(t, err)
	below, err := filepath.Glob(filepath.Join(checkout, "docs", "*", "*.md"))
	must(t, err)
	for _, page := range append(pages, below...) {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, table := range idTable.FindAllStringSubmatch(string(text), -1) {
			for _, cell := range idColumn.FindAllStringSubmatch(table[1], -1) {
				for id := range strings.SplitSeq(cell[1], "`, `") {
					facts = append(facts, "the manual has the id "+id)
				}
			}
		}
	}
	return facts
}
