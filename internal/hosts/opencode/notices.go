package opencode

import (
	"fmt"
	"os"
	"path/filepath"

	"pcgen/internal/hosts/host"
	"pcgen/internal/install"
)

// Notices implements host.Host.
func (h OpenCode) Notices(request host.Request) (notices []string) {
	if rival := ocAdvisorRival(request.ConfigDir); rival != nil {
		notices = append(notices, rival.Error())
	}
	configs, _ := readConfigs(request.ConfigDir) // a file that OpenCode cannot read configures nothing
	ours := ourEntry(request.ConfigDir)
	if notice := advisorOverride(request, ours.options); notice != "" {
		notices = append(notices, notice)
	}
	if file := filepath.Base(ours.config); request.Flags[listed] && len(ours.options) > 0 && file != listIn(configs) {
		notices = append(notices, fmt.Sprintf("pcgen's entry moves to the plugin list in %s, which overrides the one in %s.\n"+
			"Your plugin options do not move with it: copy them into the new entry.", listIn(configs), file))
	}
	global, err := GlobalDir(request.Env)
	if err == nil && !sameFolder(global, request.ConfigDir) && len(install.Destination{Config: global, Layout: h.Layout()}.Manifests()) > 0 {
		notices = append(notices, fmt.Sprintf("pcgen is also installed in %s, which OpenCode 1.x loads beside OPENCODE_CONFIG_DIR.\n"+
			"To remove that copy, run 'pcgen uninstall opencode' with the variable unset.", global))
	}
	return notices
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
