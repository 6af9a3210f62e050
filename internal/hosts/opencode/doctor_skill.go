package opencode

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"pcgen/internal/commands/doctor"
)

// singleSkill finds Skills that OpenCode may offer in place of ours. 1.x tells Skills apart by their name, 2.x by their folder's.
func singleSkill(s doctor.Subject, dirs []string) doctor.Check {
	const id = "skill.single"
	var files, rivals []string
	for _, dir := range dirs {
		files = slices.Concat(files, skillFiles(filepath.Join(dir, "skill"), skillDepth, false), skillFiles(filepath.Join(dir, "skills"), skillDepth, false))
	}
	home, _ := s.Env.Home()
	for _, dir := range append(projectDirs(s), home) {
		for _, agent := range []string{".claude", ".agents"} {
			files = append(files, skillFiles(filepath.Join(dir, agent, "skills"), skillDepth, true)...)
		}
	}
	ours := filepath.Join(s.Config, SkillDir, "SKILL.md")
	ourText, _ := os.ReadFile(ours)
	for _, path := range others(append(s.Reported(), ours), files) {
		text, _ := os.ReadFile(path)
		name := filepath.Base(filepath.Dir(path))
		if isVersion1(s) {
			name = skillName(text)
		}
		if name == filepath.Base(SkillDir) && !bytes.Equal(text, ourText) {
			rivals = append(rivals, path)
		}
	}
	if len(rivals) == 0 {
		return doctor.Pass(id, "no other Skill has its name").Quiet()
	}
	return doctor.Warn(id, "OpenCode may offer another Skill of the same name in place of ours: "+strings.Join(rivals, ", "),
		"Move it out of the skills folder, or rename both its folder and the name in its front matter.")
}

// skillDepth bounds the search, which follows links as OpenCode does.
const skillDepth = 5

func skillFiles(dir string, depth int, dotFolders bool) (files []string) {
	for _, path := range children(dir) {
		switch name := filepath.Base(path); {
		case name == "SKILL.md":
			files = append(files, path)
		case depth > 0 && name != "node_modules" && (dotFolders || name[0] != '.'):
			files = append(files, skillFiles(path, depth-1, dotFolders)...)
		}
	}
	return files
}

func skillName(text []byte) string {
	var front struct{ Name string }
	if parts := bytes.SplitN(text, []byte("\n---"), 2); len(parts) == 2 {
		_ = yaml.Unmarshal(parts[0], &front) // a Skill with no readable name is not loaded
	}
	return front.Name
}
