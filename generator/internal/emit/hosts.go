package emit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pcgen/generator/internal/document"
	"pcgen/internal/manifest"
	"pcgen/templates"
)

// HostFiles is the host.json in a host's folder of the runtime. It is all that the generator knows of the host.
type HostFiles struct {
	Name string `json:"-"`
	// VariablePrefix starts the names of the host's settings in the environment.
	VariablePrefix string
	// Arguments is how the host's commands name the words that follow them, unless that is $ARGUMENTS.
	Arguments *string
	// Modules are templates that are rendered beside the plan's own modules, for the host's adapter to import.
	Modules []string
	// Minify is for a host that spends much of each start on reading the bundle.
	Minify bool
	// Folders are relative to the host's config folder. The first holds the plugin.
	Folders []struct {
		Path string
		// Files maps a name to its source, which is rendered if it ends in .tmpl, and else bundled.
		Files map[string]string
	}
}

// Hosts lists the folders of the runtime that have a host.json.
var Hosts = sync.OnceValue(func() (hosts []HostFiles) {
	names, _ := fs.Glob(templates.FS, "runtime/hosts/*/host.json") // the pattern is valid
	for _, name := range names {
		host := HostFiles{Name: path.Base(path.Dir(name))}
		data, _ := templates.FS.ReadFile(name)
		if err := json.Unmarshal(data, &host); err != nil {
			panic(fmt.Errorf("%s: %w", name, err)) // the file is embedded
		}
		hosts = append(hosts, host)
	}
	return hosts
})

func findHost(name string) (HostFiles, error) {
	i := slices.IndexFunc(Hosts(), func(host HostFiles) bool { return host.Name == name })
	if i < 0 {
		return HostFiles{}, fmt.Errorf("no plugin can be generated for %q", name)
	}
	return Hosts()[i], nil
}

// locate finds a source in templates.FS. One that starts with a slash is shared by the hosts.
func (h HostFiles) locate(source string) string {
	if shared, ok := strings.CutPrefix(source, "/"); ok {
		return shared
	}
	return path.Join("runtime/hosts", h.Name, source)
}

func isTemplate(source string) bool { return path.Ext(source) == ".tmpl" }

var command = regexp.MustCompile(`(?s)^---\n.*?description: (.*?)\n.*?---\n\n(.*)\$ARGUMENTS\n$`)

// adapt puts a slash command into the host's form, and leaves any other file as it is.
func (h HostFiles) adapt(name string, data []byte) []byte {
	if h.Arguments == nil || !bytes.HasSuffix(data, []byte("$ARGUMENTS\n")) || !command.Match(data) {
		return data
	} else if path.Ext(name) != ".toml" {
		return append(bytes.TrimSpace(bytes.Replace(data, []byte("$ARGUMENTS"), []byte(*h.Arguments), 1)), '\n')
	}
	parts := command.FindSubmatch(data)
	// A string of JSON is one of TOML too.
	return fmt.Appendf(nil, "description = %s\nprompt = %s\n", document.From(string(parts[1])).JSON(), document.From(string(parts[2])+*h.Arguments).JSON())
}

func isHostModule(name string) bool {
	return slices.ContainsFunc(Hosts(), func(host HostFiles) bool {
		return slices.ContainsFunc(host.Modules, func(module string) bool { return host.locate(module) == name })
	})
}

// Units gives one host's files, without their Origin.
func (e *Emitter) Units(hostName string) (units []manifest.Unit, err error) {
	host, err := findHost(hostName)
	if err != nil {
		return nil, err
	}
	for _, folder := range host.Folders {
		unit := manifest.Unit{Dir: folder.Path, Files: map[string][]byte{}}
		for name, source := range folder.Files {
			emit := func(entry string) ([]byte, error) { return e.plugin(host, entry) }
			if isTemplate(source) {
				emit = e.render
			}
			data, err := emit(host.locate(source))
			if err != nil {
				return nil, err
			}
			// A command whose tools the plugin lacks renders as nothing.
			if len(data) > 0 {
				unit.Files[name] = host.adapt(name, data)
			}
		}
		if len(unit.Files) > 0 {
			units = append(units, unit)
		}
	}
	return units, nil
}
