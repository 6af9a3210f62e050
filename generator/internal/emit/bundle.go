package emit

import (
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"pcgen/templates"
)

// namespace keeps esbuild away from the disk, so that no folder of this machine shapes the output.
const namespace = "pcgen"

// bundle joins a file below templates/runtime with all that it imports. modules are further generated sources, by import name.
func (e *Emitter) bundle(entry string, modules map[string][]byte) ([]byte, error) {
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) { //nolint:unparam // esbuild sets the signature
		switch {
		case strings.HasPrefix(args.Path, "node:"):
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		case args.Path == "#plan":
			args.Path = "plan/index.ts"
		case args.Kind != api.ResolveEntryPoint && modules[args.Path] == nil:
			args.Path = path.Join(path.Dir(args.Importer), args.Path)
		}
		return api.OnResolveResult{Path: args.Path, Namespace: namespace}, nil
	}
	load := func(args api.OnLoadArgs) (result api.OnLoadResult, err error) {
		source := modules[args.Path]
		if name, generated := strings.CutPrefix(args.Path, "plan/"); generated {
			source = e.Modules[name]
		} else if source == nil {
			source, err = templates.FS.ReadFile(args.Path)
		}
		if result.Loader = api.LoaderTS; path.Ext(args.Path) == ".json" {
			result.Loader = api.LoaderJSON
		}
		result.Contents = new(string(source))
		return result, err
	}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{"runtime/" + entry}, AbsWorkingDir: os.TempDir(), TsconfigRaw: "{}",
		Bundle: true, Format: api.FormatESModule, Platform: api.PlatformNeutral, Target: api.ES2024,
		Banner: map[string]string{"js": "// " + generatedNotice},
		Plugins: []api.Plugin{{Name: namespace, Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: ".*"}, resolve)
			build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: namespace}, load)
		}}},
	})
	if len(built.Errors) > 0 {
		return nil, fmt.Errorf("cannot bundle %s, which is a fault in pcgen:\n%s", entry, api.FormatMessages(built.Errors, api.FormatMessagesOptions{})[0])
	}
	return built.OutputFiles[0].Contents, nil
}
