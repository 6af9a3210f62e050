package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestAWrapperKeepsCauseAndRemedyApart(t *testing.T) {
	var inner error = BadInput(Errorf("cannot read %s: %w", "a\nb", fs.ErrNotExist).WithRemedy("Check the path"))
	outer := Errorf("the policy: %w (from setup)", inner)
	if got := outer.Cause.Error(); got != "the policy: cannot read a\nb: file does not exist (from setup)" || outer.Remedy != "Check the path" {
		t.Errorf("cause %q, remedy %q", got, outer.Remedy)
	}
	if !IsBadInput(outer) || !IsBadInput(fmt.Errorf("more: %w", outer)) || !errors.Is(outer, fs.ErrNotExist) {
		t.Error("wrapping lost the mark or the cause")
	}
	if _ = From(inner).WithRemedy("Another"); From(inner).Remedy != "Check the path" {
		t.Error("From changed the original")
	}
	if plain := From(errors.New("one\ntwo")); plain.Error() != "one\ntwo" || plain.Remedy != "" || IsBadInput(plain) {
		t.Errorf("a plain error became %+v", plain)
	}
}
