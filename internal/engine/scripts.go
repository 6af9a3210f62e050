package engine

import (
	_ "embed"
	"encoding/binary"
)

// Script is one of those at the top of templates/runtime. Loading takes most of a short run, so a frequent one has its own.
type Script int

const (
	// Main is main.ts, which does all.
	Main Script = iota
	// Server is server-main.ts. It runs the command of that name.
	Server
)

// packed is compiled ahead of time, since bundling and compiling would double a recall's time. 'make generate' writes it.
//
//go:embed core.bytecode
var packed []byte

// Pack joins the bytecode of all scripts, in their order.
func Pack(scripts ...[]byte) (all []byte) {
	for _, bytecode := range scripts {
		all = append(binary.AppendUvarint(all, uint64(len(bytecode))), bytecode...)
	}
	return all
}

func (s Script) bytecode() (bytecode []byte) {
	rest := packed
	for range s + 1 {
		length, start := binary.Uvarint(rest)
		bytecode, rest = rest[start:][:length], rest[start:][length:]
	}
	return bytecode
}
