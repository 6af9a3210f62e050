package installed

import (
	"context"

	"pcgen/internal/manifest"
	"pcgen/internal/system/selfcopy"
	"pcgen/templates"
)

var upgradeHomeCommand = Command[bool, None]("upgradeHome")

// IsOutdated tells whether the site has a plugin of another build of pcgen than this one.
func (s Site) IsOutdated() bool {
	plugin, dir := s.PluginManifest()
	return dir != "" && (plugin.Runtime != templates.Digest() || s.Program() != "" && !selfcopy.IsCurrent(s.Program()))
}

// IsFirstRelease tells whether the site's plugin is from the first release, which had no plan file.
func (s Site) IsFirstRelease() bool {
	plugin, dir := s.PluginManifest()
	return dir != "" && plugin.Files[manifest.PlanFile] == ""
}

// PredatesFolderMarks tells whether the site's plugin is from one of the first two releases, whose manifests name no runtime.
func (s Site) PredatesFolderMarks() bool {
	plugin, dir := s.PluginManifest()
	return dir != "" && plugin.Runtime == ""
}

// UpgradeHome adds what the release of the site's plugin did not record. Call it before that plugin is replaced.
func (s Site) UpgradeHome(ctx context.Context) error {
	if !s.PredatesFolderMarks() {
		return nil
	}
	return upgradeHomeCommand.Run(ctx, s.DefaultCore(), s.IsFirstRelease(), nil)
}
