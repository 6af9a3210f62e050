package install

import (
	"maps"
	"slices"
	"strings"

	"pcgen/internal/install/jsonedit"
	"pcgen/internal/manifest"
	"pcgen/internal/system/jsonc"
)

// KnownEdit is an edit that a setup can make. Knowing them all lets pcgen take its edits back where the files have
// outlived the record of their setup: on a second machine, in a copied home, or after the state folder was deleted.
//
// A manifest says which of them its setup made. It can name no other edit, and holds no value of the user's.
type KnownEdit struct {
	jsonedit.Edit
	// Previous is the JSON text that such an edit is taken back to. When empty, the value is removed.
	Previous string

	// The first release's manifests name no edits. An edit that holds beside one counts as pcgen's, unless these rule it out.

	// OnlyWith is an edit of the same file that setup never makes this one without.
	OnlyWith *jsonedit.Edit
	// OnlyWithDir is a folder that setup never makes this edit without.
	OnlyWithDir string
}

// editName is how a manifest names an edit.
func editName(file string, edit jsonedit.Edit) string {
	return file + ": " + strings.Join(edit.Path, ".")
}

// editNames is never nil, as a manifest without the list is one of the first release.
func editNames(configs map[string]editedFile) []string {
	names := []string{}
	for _, file := range slices.Sorted(maps.Keys(configs)) {
		for _, applied := range configs[file].Edits {
			names = append(names, editName(file, applied.Edit))
		}
	}
	return names
}

// adoptEdits adds to the record the known edits that the installed files show to be pcgen's.
func (d Destination) adoptEdits(r *record) {
	manifests := d.Manifests()
	var named []string
	guess := len(manifests) > 0 && r.Version == 0
	for _, m := range manifests {
		named, guess = append(named, m.Edits...), guess && m.Edits == nil
	}
	for file, known := range d.Edits {
		for _, edit := range known {
			if slices.Contains(named, editName(file, edit.Edit)) || guess && d.seemsOurs(file, edit, manifests) {
				edited := r.Configs[file]
				edited.Record = edited.Adopt(edit.Edit, edit.Previous)
				setKey(&r.Configs, file, edited)
			}
		}
	}
}

func (d Destination) seemsOurs(file string, edit KnownEdit, manifests map[string]manifest.Manifest) bool {
	if _, installed := manifests[edit.OnlyWithDir]; edit.OnlyWithDir != "" && !installed {
		return false
	}
	config, err := jsonc.ReadFile(d.path(file))
	return err == nil && edit.HoldsIn(config) && (edit.OnlyWith == nil || edit.OnlyWith.HoldsIn(config))
}
