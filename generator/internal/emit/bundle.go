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

// planHole stands in a bundle where its plan goes. No file declares it, so esbuild keeps the name.
const planHole = "__PCGEN_PLAN__"

// bundle joins a file of templates.FS with all that it imports. "#plan" imports the hole, and "#NAME" a host's module NAME.ts.
func (e *Emitter) bundle(entry string, minify bool) ([]byte, error) {
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		switch {
		case strings.HasPrefix(args.Path, "node:"):
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		case strings.HasPrefix(args.Path, "#"):
			args.Path = "plan/" + args.Path[1:] + ".ts"
		case args.Kind != api.ResolveEntryPoint:
			args.Path = path.Join(path.Dir(args.Importer), args.Path)
		}
		return api.OnResolveResult{Path: args.Path, Namespace: namespace}, nil
	}
	load := func(args api.OnLoadArgs) (result api.OnLoadResult, err error) {
		var source []byte
		if args.Path == "plan/plan.ts" {
			source = []byte("export const plan = " + planHole)
		} else if name, generated := strings.CutPrefix(args.Path, "plan/"); generated {
			source = e.Modules[name]
		} else {
			source, err = templates.FS.ReadFile(args.Path)
		}
		if result.Loader = api.LoaderTS; path.Ext(args.Path) == ".json" {
			result.Loader = api.LoaderJSON
		}
		result.Contents = new(string(source))
		return result, err
	}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, AbsWorkingDir: os.TempDir(), TsconfigRaw: "{}",
		Bundle: true, Format: api.FormatESModule, Platform: api.PlatformNeutral, Target: api.ES2024,
		MinifyIdentifiers: minify, MinifyWhitespace: minify,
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
