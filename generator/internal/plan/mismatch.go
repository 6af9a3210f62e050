package plan

import (
	"fmt"

	"pcgen/internal/system/problem"
)

// mismatch is why an operation cannot serve a tool or a built-in call. Unlike other causes it is no fault of the
// contract, which may be of another release, so the build goes on with the next candidate.
type mismatch string

func (m mismatch) Error() string { return string(m) }

// cannotServe makes an error whose cause is a mismatch. Its remedy is shown only if the user chose the operation.
func cannotServe(format string, args ...any) *problem.Error {
	return problem.From(mismatch(fmt.Sprintf(format, args...))).WithRemedy("Correct this entry, or name another operation")
}
