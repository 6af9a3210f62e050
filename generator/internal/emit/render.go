package emit

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"pcgen/generator/internal/document"
	"pcgen/generator/internal/plan"
	"pcgen/generator/internal/schema"
	"pcgen/internal/system/safetext"
	"pcgen/templates"
)

// functions takes from sprig only what cannot read the environment, the clock or chance.
var functions = sync.OnceValue(func() template.FuncMap {
	allowed := template.FuncMap{"ts": typeScript, "md": safetext.Markdown, "typeName": typeName, "argumentNotes": argumentNotes}
	all := sprig.HermeticTxtFuncMap()
	for _, name := range []string{"concat", "has", "join", "last", "list", "ternary"} {
		allowed[name] = all[name]
	}
	return allowed
})

// render fills each template once, though every host has the Skill and the commands. Callers share the bytes.
func (e *Emitter) render(name string) ([]byte, error) {
	once, _ := e.rendered.LoadOrStore(name, sync.OnceValues(func() ([]byte, error) { return e.execute(name) }))
	return once.(func() ([]byte, error))()
}

func (e *Emitter) execute(name string) ([]byte, error) {
	t, err := template.New(path.Base(name)).Funcs(functions()).ParseFS(templates.FS, name)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, view{e.plan, e.Build})
	return out.Bytes(), err
}

// view is the plan as a template sees it.
type view struct {
	*plan.Plan
	// Build is empty in the plan's own modules, which it is a digest of.
	Build string
}

// Has tells whether the plugin offers all of these tools.
func (v view) Has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return v.Tool(name) == nil })
}

// Takes tells whether the plugin offers a tool with this argument.
func (v view) Takes(name, arg string) bool {
	return v.Has(name) && v.Tool(name).Shown.Properties.Get(arg) != nil
}

// HandsOff tells whether pc_handoff is pcgen's own, and not another tool of that name.
func (v view) HandsOff() bool { return v.Has("pc_handoff") && v.Tool("pc_handoff").Role == "handsOff" }

// IsLocal tells whether the plugin offers this tool of pcgen's own, which works on this machine.
func (v view) IsLocal(name string) bool { return v.Has(name) && len(v.Tool(name).Calls) == 0 }

// SettingsByHost is the runtime's Plan.settings.
func (v view) SettingsByHost() *document.Node {
	type rule struct {
		Env     []string       `json:"env"`
		Default *document.Node `json:"default"`
		Min     *document.Node `json:"min,omitempty"`
		Max     *document.Node `json:"max,omitempty"`
	}
	byHost := map[string]map[string]rule{}
	for _, host := range Hosts() {
		byHost[host.Name] = map[string]rule{}
		for _, s := range v.Settings {
			byHost[host.Name][s.Name] = rule{s.Env(host.VariablePrefix), s.Default, s.Min, s.Max}
		}
	}
	return document.From(byHost)
}

// Prefixes says how each host's variables start.
func (view) Prefixes() (prefixes []string) {
	for _, host := range Hosts() {
		prefixes = append(prefixes, "`"+host.VariablePrefix+"` for `"+host.Name+"`")
	}
	return prefixes
}

// Variables names every variable that holds a setting on one host.
func (v view) Variables(hostName string) (names []string, err error) {
	host, err := findHost(hostName)
	for _, s := range v.Settings {
		names = append(names, s.Env(host.VariablePrefix)...)
	}
	return names, err
}

func typeName(s *schema.Shown) string {
	switch {
	case s.Items != nil:
		return "list of " + typeName(s.Items)
	case s.Type == "":
		return "any"
	}
	return s.Type
}

func argumentNotes(s *schema.Shown) string {
	var notes []string
	if s.Description != "" {
		notes = append(notes, strings.TrimSuffix(s.Description, ".")+".")
	}
	if s.Enum != nil {
		notes = append(notes, "One of: "+strings.Join((&document.Node{Kind: document.Array, Items: s.Enum}).Strings(), ", ")+".")
	}
	if s.Default != nil {
		notes = append(notes, "Default: "+s.Default.JSON()+".")
	}
	return strings.Join(notes, " ")
}
