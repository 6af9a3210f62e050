package opencode

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// checkBundle finds what would make OpenCode skip the plugin, which it does without a word.
func checkBundle(code []byte) error {
	built := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: string(code), Sourcefile: PluginFile},
		Format: api.FormatESModule, Bundle: true, External: []string{"*"}, Metafile: true,
	})
	if len(built.Errors) > 0 {
		return errors.New(built.Errors[0].Text)
	}
	var meta struct {
		Outputs map[string]struct {
			Exports []string
			Imports []struct{ Path string }
		}
	}
	if err := json.Unmarshal([]byte(built.Metafile), &meta); err != nil {
		return err
	}
	for _, output := range meta.Outputs {
		if !slices.Equal(output.Exports, []string{"default"}) {
			return fmt.Errorf("it must export only a default, and exports %q", output.Exports)
		}
		for _, imported := range output.Imports {
			if !strings.HasPrefix(imported.Path, "node:") {
				return fmt.Errorf("it imports %q, which is not installed with it", imported.Path)
			}
		}
	}
	return nil
}
