package emit

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"pcgen/out/bundles"
	"pcgen/templates"
)

// plugin is a bundle with the plan in it. Bundling would be most of the generator's work, so "make generate" does it ahead.
// Until it has run after a change of the runtime, the bundle is made here.
func (e *Emitter) plugin(host HostFiles, entry string) (code []byte, err error) {
	prebuilt, _ := bundles.FS.ReadFile(prebuiltName(entry)) // a missing one is out of date
	code, isFresh := bytes.CutPrefix(prebuilt, e.stamp(host))
	if !isFresh {
		code, err = e.bundle(entry, host.Minify)
	}
	return bytes.Replace(code, []byte(planHole), e.planExpression(), 1), err
}

// Prebuilt gives what out/bundles must hold, by file name. It is the same for every plan.
func (e *Emitter) Prebuilt() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, host := range Hosts() {
		for _, folder := range host.Folders {
			for _, source := range folder.Files {
				if isTemplate(source) {
					continue
				}
				entry := host.locate(source)
				code, err := e.bundle(entry, host.Minify)
				if err != nil {
					return nil, err
				}
				files[prebuiltName(entry)] = append(e.stamp(host), code...)
			}
		}
	}
	return files, nil
}

func prebuiltName(entry string) string {
	return path.Base(path.Dir(entry)) + "-" + strings.TrimSuffix(path.Base(entry), ".ts") + ".js"
}

// stamp is a prebuilt bundle's first line. It has a digest of all the sources that the host's bundles can import.
func (e *Emitter) stamp(host HostFiles) []byte {
	digest := sha256.New()
	fmt.Fprintln(digest, templates.Digest())
	for _, module := range host.Modules {
		digest.Write(e.Modules[moduleName(module)])
	}
	return fmt.Appendf(nil, "// Made from the sources %.8x.\n", digest.Sum(nil))
}
