//go:build e2e

// Command generate times "pcgen generate" beside two TypeScript generators, as whole processes.
// Its arguments are pcgen, the folder that holds the two, and the contract.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const rounds = 15

type subject struct {
	name string
	// command takes the output's path as its last argument.
	command         []string
	seconds, memory []float64
}

func main() {
	log.SetFlags(0)
	pcgen, peers, contract := os.Args[1], os.Args[2], "./"+os.Args[3]
	scratch, err := os.MkdirTemp("", "pcgen-bench-")
	must(err)
	defer os.RemoveAll(scratch)
	large := filepath.Join(scratch, "large.yaml")
	growth := grow(contract, large)

	ours := &subject{name: "`pcgen generate`", command: []string{pcgen, "generate", "--contract", contract, "--out"}}
	grown := &subject{name: fmt.Sprintf("`pcgen generate`, contract %.1f times the size", growth), command: []string{pcgen, "generate", "--contract", large, "--out"}}
	types := &subject{name: "`openapi-typescript`", command: []string{filepath.Join(peers, "openapi-typescript"), contract, "-o"}}
	client := &subject{name: "`@hey-api/openapi-ts`", command: []string{filepath.Join(peers, "openapi-ts"), "--silent", "--no-log-file", "-i", contract, "-o"}}
	subjects := []*subject{ours, types, client, grown}
	for round := range rounds + 1 {
		for _, s := range subjects {
			s.run(filepath.Join(scratch, "out"), round > 0) // the first round fills the caches
		}
	}

	fmt.Printf("| Program | Time, median of %d | Range | Peak memory |\n|---|---|---|---|\n", rounds)
	for _, s := range subjects {
		fmt.Printf("| %s | %.0f ms | %.0f to %.0f ms | %.0f MiB |\n", s.name, 1000*median(s.seconds), 1000*slices.Min(s.seconds), 1000*slices.Max(s.seconds), median(s.memory))
	}
	faster := types
	if median(client.seconds) < median(types.seconds) {
		faster = client
	}
	fmt.Printf("\npcgen is %.1f times as fast as %s, in %.2f of its memory. The larger contract takes %.1f times as long.\n",
		median(faster.seconds)/median(ours.seconds), faster.name, median(ours.memory)/median(faster.memory), median(grown.seconds)/median(ours.seconds))
}

func (s *subject) run(out string, counts bool) {
	must(os.RemoveAll(out))
	command := exec.Command(s.command[0], append(s.command[1:], out)...) //nolint:noctx // an interrupt reaches the whole process group
	start := time.Now()
	output, err := command.CombinedOutput()
	elapsed := time.Since(start)
	if _, missing := os.Stat(out); err != nil || missing != nil {
		log.Fatalf("%s failed: %v\n%s", s.name, err, output)
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // it counts bytes, where Linux counts KiB
		peak /= 1024
	}
	if counts {
		s.seconds, s.memory = append(s.seconds, elapsed.Seconds()), append(s.memory, peak)
	}
}

// grow writes a pulled contract with nine renamed copies of its paths and schemas. It works on the text, and
// streams it, because a child's peak memory starts from this process's.
func grow(from, to string) (factor float64) {
	data, err := os.ReadFile(from)
	must(err)
	head, rest, _ := bytes.Cut(data, []byte("\ncomponents:\n"))
	_, paths, _ := bytes.Cut(head, []byte("\npaths:\n"))
	before, rest, _ := bytes.Cut(rest, []byte("\n  schemas:\n"))
	schemas, after, _ := bytes.Cut(rest, []byte("\n  securitySchemes:\n"))
	file, err := os.Create(to)
	must(err)
	names := regexp.MustCompile(`(?m)^  /|operationId: |#/components/schemas/`)
	fmt.Fprintf(file, "%s\n", head)
	for i := range 9 {
		fmt.Fprintf(file, "%s\n", names.ReplaceAll(paths, fmt.Appendf(nil, "${0}c%d_", i)))
	}
	fmt.Fprintf(file, "components:\n%s\n  schemas:\n%s\n", before, schemas)
	names = regexp.MustCompile(`(?m)^    \b|#/components/schemas/`)
	for i := range 9 {
		fmt.Fprintf(file, "%s\n", names.ReplaceAll(schemas, fmt.Appendf(nil, "${0}c%d_", i)))
	}
	fmt.Fprintf(file, "  securitySchemes:\n%s", after)
	info, err := file.Stat()
	must(err)
	must(file.Close())
	return float64(info.Size()) / float64(len(data))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
