package memory

import "testing"

func TestNearDuplicates(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"Always use pnpm.", "use PNPM", true},
		{"We use pnpm for installing packages", "Use pnpm to install a package.", true},
		{"Don’t push to main", "Never push to main!", true},
		{"The billing queue listens on port 7413", "The billing queue now listens on port 7413 (TCP)", true},
		{"提交之前必须运行测试", "提交之前必须先运行测试。", true},
		{"Push straight to the main branch", "Never push straight to the main branch", false},
		{"The billing queue listens on port 7413", "The billing queue listens on port 7414", false},
		{"The nightly backup of the staging database goes to cold storage in Dublin", "The nightly backup of the production database goes to cold storage in Dublin", false},
		{"Keep src/a.py free of imports", "Keep src/b.py free of imports", false},
		{"Use pnpm", "Use pnpm to publish the packages from the release branch", false},
		{"…", "!", false},
	} {
		if got := len(nearDuplicates([]Entry{{ID: "a", Text: c.a}, {ID: "b", Text: c.b}})) == 1; got != c.want {
			t.Errorf("%q and %q: %v, want %v", c.a, c.b, got, c.want)
		}
	}
	groups := nearDuplicates([]Entry{{Text: "Use pnpm"}, {Text: "Use pnpm", Paths: []string{"web"}}, {Text: "use pnpm."}, {Text: "We use pnpm"}})
	if len(groups) != 1 || len(groups[0]) != 3 {
		t.Errorf("groups = %v, want the three that hold everywhere", groups)
	}
}
