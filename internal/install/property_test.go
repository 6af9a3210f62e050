package install

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pcgen/internal/install/jsonedit"
)

// user writes numbered marks into the home, and only ever adds to a file, so each mark must last.
type user struct {
	*home
	random *rand.Rand
	// marks maps each mark to the file that it must stay in, or to "" when a backup may hold it instead.
	marks map[string]string
}

func (u *user) mark(stayIn string) string {
	mark := fmt.Sprintf("<mark %d>", len(u.marks))
	u.marks[mark] = stayIn
	return mark
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func (u *user) act() {
	config := u.read(settings)
	switch u.random.IntN(7) {
	case 0, 1: // ours, upstream's or, when there is none, a new file in our way
		name := pick(u.random, plugin, skill, "skills/pc/notes/0.md", theirSkill, theirPlugin)
		if u.read(name) != "" || u.random.IntN(4) == 0 {
			u.write(name, u.read(name)+u.mark(""))
		}
	case 2:
		name := pick(u.random, "plugins/mine.js", "skills/pc/mine.md", "skills/pc/notes/mine.md", "skills/theirs/mine.md")
		u.write(name, u.read(name)+u.mark(name))
	case 3:
		if config == "" {
			config = "{}"
		}
		u.write(settings, config+"// "+u.mark(settings)+"\n")
	case 4:
		own := pick(u.random, [2]string{`"./pc", {`, `"%s": 1,`}, [2]string{`"OFF": "`, "%s"}) // inside what pcgen wrote
		if strings.Contains(config, own[0]) {
			u.write(settings, strings.Replace(config, own[0], own[0]+fmt.Sprintf(own[1], u.mark("")), 1))
		}
	case 5:
		u.write("plugins/.theirs.json", theirMarker)
		u.write("skills/theirs/.theirs.json", theirMarker)
		u.write(theirSkill, u.read(theirSkill)+u.mark(""))
	case 6: // the remedy for a file in our way
		if name := pick(u.random, plugin, skill, "skills/pc/notes/0.md"); u.read(name) != "" {
			u.check(os.Rename(u.path(name), u.path(fmt.Sprintf("moved-%d", u.random.Int()))))
		}
	}
}

func TestNoByteOfTheUsersIsEverLost(t *testing.T) {
	t.Parallel()
	applied := 0
	for seed := range uint64(60) {
		u := &user{newHome(t), rand.New(rand.NewPCG(seed, 0)), map[string]string{}}
		for step := range 40 {
			if u.random.IntN(2) == 0 {
				u.act()
				continue
			}
			d, crashing := u.Destination, u.random.IntN(3) == 0
			if crashing {
				d = u.failing(from(u.random.IntN(150)))
			}
			_, err := run(d, pick(u.random, setup(0), setup(1), setup(2), setup(3), rollback, rollback, uninstall))
			refused := slices.ContainsFunc([]string{notOurs, ErrNoBackup.Error()}, func(s string) bool { return strings.Contains(fmt.Sprint(err), s) })
			if err == nil {
				applied++
			} else if !crashing && !refused {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
			if err := jsonedit.Decode([]byte(u.read(settings)), new(any)); err != nil {
				t.Fatalf("seed %d, step %d: the config is broken: %v", seed, step, err)
			}
			everything := strings.Join(slices.Collect(maps.Values(scan(t, u.root))), "")
			for mark, name := range u.marks {
				if !strings.Contains(everything, mark) || name != "" && !strings.Contains(u.read(name), mark) {
					t.Fatalf("seed %d, step %d: lost %s %s", seed, step, mark, name)
				}
			}
		}
	}
	if applied < 400 {
		t.Errorf("only %d commands went through, so the sequences show little", applied)
	}
}
