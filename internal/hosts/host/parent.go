package host

import (
	"fmt"
	"os"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// Parent is the process of a Starter that has started this one.
type Parent struct {
	// Args is empty when they cannot be read.
	Args []string
	// IsPiped is whether its input or output is known not to be a terminal, which only Linux tells.
	IsPiped bool
}

// FindParent looks at the process above this one.
func FindParent() Parent {
	var parent Parent
	parent.Args, _ = (&process.Process{Pid: int32(os.Getppid())}).CmdlineSlice()
	for descriptor := range 2 {
		file, err := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", os.Getppid(), descriptor))
		isTerminal := strings.HasPrefix(file, "/dev/") && file != os.DevNull
		parent.IsPiped = parent.IsPiped || err == nil && !isTerminal
	}
	return parent
}
