package engine

import (
	"bytes"
	"errors"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// Compile gives a script's bytecode, which is the same on every system. Package quickjs would keep each function's
// source and lines in it, which makes it several times as large, and slow to load.
func Compile(script string) ([]byte, error) {
	tls := libc.NewTLS()
	defer tls.Close()
	runtime := lib.XJS_NewRuntime(tls)
	defer lib.XJS_FreeRuntime(tls, runtime)
	lib.XJS_SetMaxStackSize(tls, runtime, lib.MaxStackSlots)
	lib.XJS_SetStripInfo(tls, runtime, lib.MJS_STRIP_DEBUG)
	vm := lib.XJS_NewContext(tls, runtime)
	defer lib.XJS_FreeContext(tls, vm)

	source, err := libc.CString(script)
	if err != nil {
		return nil, err
	}
	defer libc.Xfree(tls, source)
	noName := source + uintptr(len(script))
	function := lib.XJS_Eval(tls, vm, source, lib.Tsize_t(len(script)), noName, lib.MJS_EVAL_FLAG_COMPILE_ONLY)
	defer lib.XFreeValue(tls, vm, function)
	if lib.XJS_HasException(tls, vm) != 0 {
		return nil, errors.New("the engine cannot compile the script")
	}
	const sizeBytes = 8
	size := tls.Alloc(sizeBytes)
	defer tls.Free(sizeBytes)
	written := lib.XJS_WriteObject(tls, vm, size, function, lib.MJS_WRITE_OBJ_BYTECODE)
	if written == 0 {
		return nil, errors.New("the engine cannot write the script's bytecode")
	}
	defer lib.Xjs_free(tls, vm, written)
	return bytes.Clone(libc.GoBytes(written, int(libc.AtomicLoadPUintptr(size)))), nil
}
