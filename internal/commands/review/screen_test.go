package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

var (
	plainLesson = Lesson{
		ID: "a1", Text: "Use uv, never pip.", Kind: "constraint", About: "project", When: "install, dependency", Times: 3,
		Said: []Saying{{time.Date(2026, 12, 15, 12, 0, 0, 0, time.Local), "no, we use uv here", "codex"}},
	}
	personal  = Lesson{ID: "b2", Text: "Answer briefly.", About: "person", FromHistory: true}
	replacing = Lesson{ID: "c3", Text: "Use watchdog.", About: "project", Replaces: &Old{"art_0123456789", "active", "decision", "We stay on watchfiles.", []string{"src"}}}
	candidate = Candidate{"cand_d4", 1, "experience", []Field{{"situation", "A stale cache"}, {"lesson", "Clear it first"}}}
)

// user sits at a screen whose desk only notes what it is asked.
type user struct {
	*screen
	t       *testing.T
	clock   time.Time
	asked   []string
	fresh   Waiting
	failure error
	isStale bool
	hasQuit bool
}

var outcomes = map[action]string{share: "kept", shareBeside: "kept", prefer: "preference", drop: "dropped", approve: "approved", reject: "rejected"}

func (u *user) waiting() (Waiting, error) { return u.fresh, nil }

func (u *user) decide(one item, wanted action) (Decision, error) {
	if u.failure != nil || u.isStale {
		return Decision{Outcome: "stale"}, u.failure
	}
	u.asked = append(u.asked, fmt.Sprint(outcomes[wanted], map[action]string{shareBeside: " beside"}[wanted], " ", one.gist()))
	return Decision{ID: one.id(), Text: one.gist(), Outcome: outcomes[wanted]}, nil
}

func (u *user) edit(seen Lesson, text, when string) (*Lesson, error) {
	seen.Text, seen.When = text, when
	return &seen, u.failure
}

func (u *user) undrop(dropped Decision) (bool, error) {
	u.asked = append(u.asked, "undrop "+dropped.Text)
	return true, nil
}

func sit(t *testing.T, width, height int, w Waiting) *user {
	u := &user{t: t}
	u.screen = newScreen(u, w)
	u.now = func() time.Time { return u.clock }
	u.send(tea.WindowSizeMsg{Width: width, Height: height})
	return u
}

func only(lessons ...Lesson) Waiting { return Waiting{Lessons: lessons} }

func (u *user) send(msg tea.Msg) {
	if _, isQuit := msg.(tea.QuitMsg); isQuit {
		u.hasQuit = true
	} else if _, cmd := u.Update(msg); cmd != nil {
		u.send(cmd())
	}
}

func keyOf(name string) tea.KeyPressMsg {
	named := map[string]rune{
		"enter": tea.KeyEnter, "tab": tea.KeyTab, "esc": tea.KeyEscape, "left": tea.KeyLeft, "right": tea.KeyRight,
		"home": tea.KeyHome, "backspace": tea.KeyBackspace, "delete": tea.KeyDelete, "pgdown": tea.KeyPgDown,
	}
	if letter, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl}
	} else if code, ok := named[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// hit takes a second over each key.
func (u *user) hit(keys string) {
	for key := range strings.FieldsSeq(keys) {
		u.clock = u.clock.Add(time.Second)
		u.send(keyOf(key))
	}
}

func (u *user) sees(parts ...string) {
	u.t.Helper()
	for _, part := range parts {
		if !strings.Contains(u.View().Content, part) {
			u.t.Errorf("the screen lacks %q:\n%s", part, u.View().Content)
		}
	}
}

func (u *user) hasAsked(want ...string) {
	u.t.Helper()
	if !slices.Equal(u.asked, want) {
		u.t.Errorf("the desk was asked for %q; want %q", u.asked, want)
	}
}

func TestACardShowsAllThatADecisionNeeds(t *testing.T) {
	u := sit(t, 80, 24, Waiting{Lessons: []Lesson{plainLesson, personal, replacing}, Candidates: []Candidate{candidate}})
	u.sees("1 of 4", "A constraint about this project, said 3 times", plainLesson.Text, "install, dependency", `"no, we use uv here"`, "2026-12-15 12:00, in codex")
	u.hit("s")
	u.sees("About you", "from old conversations")
	u.hit("right")
	u.sees("01234567 [decision] We stay on watchfiles.", "Only in    src", "b keep both")
	u.hit("s")
	u.sees("experience", "Clear it first", "A stale cache", "cannot be undone")
	u.hit("s s")
	u.sees("4 left for later")
	u.hit("left left left left left q")
	u.sees("1 of 4")
	if u.hasAsked(); !u.hasQuit {
		t.Error("q does not quit")
	}
}

func TestEachKeyDoesOneThing(t *testing.T) {
	for _, c := range []struct {
		one  Waiting
		keys string
		want string
	}{
		{only(plainLesson), "b t a r enter k", "kept Use uv, never pip."},
		{only(plainLesson), "m", "preference Use uv, never pip."},
		{only(plainLesson), "d", "dropped Use uv, never pip."},
		{only(personal), "k", "preference Answer briefly."},
		{only(personal), "m", "preference Answer briefly."},
		{only(personal), "t", "kept beside Answer briefly."},
		{only(replacing), "k", "kept Use watchdog."},
		{only(replacing), "b", "kept beside Use watchdog."},
		{Waiting{Candidates: []Candidate{candidate}}, "k d m e a", "approved Clear it first"},
		{Waiting{Candidates: []Candidate{candidate}}, "r u", "rejected Clear it first"},
	} {
		u := sit(t, 80, 24, c.one)
		u.hit(c.keys + " k d")
		u.hasAsked(c.want)
		u.sees("All done.")
	}
}

func TestDropsAreUndoneTheLastFirst(t *testing.T) {
	u := sit(t, 80, 24, only(plainLesson, personal, replacing))
	u.hit("d k d u")
	u.sees("3 of 3")
	u.hit("u u")
	u.sees("1 of 3")
	u.hit("s")
	u.sees("3 of 3")
	u.hasAsked("dropped Use uv, never pip.", "preference Answer briefly.", "dropped Use watchdog.", "undrop Use watchdog.", "undrop Use uv, never pip.")
	if len(u.decisions) != 1 || u.left() != 2 {
		t.Errorf("the result has %v, and %d left", u.decisions, u.left())
	}
}

func TestAHeldKeyKeepsOneLesson(t *testing.T) {
	u := sit(t, 80, 24, only(plainLesson, replacing))
	u.send(keyOf("k"))
	u.hasAsked()
	u.hit("k")
	for range 100 {
		u.clock = u.clock.Add(30 * time.Millisecond)
		u.send(keyOf("k"))
	}
	u.hasAsked("kept Use uv, never pip.")
}

func TestQuittingWaitsForASave(t *testing.T) {
	u := sit(t, 80, 24, only(plainLesson, personal))
	_, saving := u.Update(keyOf("d"))
	u.hit("d q")
	if u.sees("Saving"); u.hasQuit {
		t.Fatal("it has quit with a save under way")
	}
	u.send(saving())
	if u.hasAsked("dropped Use uv, never pip."); !u.hasQuit || len(u.decisions) != 1 {
		t.Errorf("it has quit: %v, with %v", u.hasQuit, u.decisions)
	}
}

func TestNothingIsKeptBeforeEveryWordWasInView(t *testing.T) {
	var words []string
	for n := range 400 {
		words = append(words, fmt.Sprintf("w%03d", n))
	}
	long := Lesson{ID: "a1", Text: strings.Join(words[:300], " "), Replaces: &Old{State: "active", Text: strings.Join(words[300:], " ")}}
	for _, size := range [][2]int{{80, 24}, {40, 12}, {24, 11}} {
		u, seen := sit(t, 200, 14, Waiting{Lessons: []Lesson{long}, Incomplete: strings.Repeat("away ", 99)}), ""
		u.hit("pgdown")
		u.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		for presses := 0; len(u.asked) == 0; presses++ {
			if seen += u.View().Content; presses > len(words) {
				t.Fatalf("at %v it is never kept:\n%s", size, u.View().Content)
			}
			u.hit("k")
		}
		if at := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(seen, word) }); at >= 0 {
			t.Errorf("at %v it was kept though %s was never in view", size, words[at])
		}
	}
	tiny := sit(t, 30, 4, only(plainLesson))
	tiny.hit("k k k k k k k k")
	tiny.sees("too small")
	tiny.hasAsked()
}

func TestAnyTextStaysInsideTheWindow(t *testing.T) {
	const hostile = "\x1b[2J\x07\r\u202e\u200b\U000e0041\u009b"
	text := hostile + strings.Repeat("移行は必ず先に実行する。", 9) + "\n\n\t❤️ 👩‍💻 " + strings.Repeat("x", 130)
	lesson := Lesson{ID: "a1", Text: text, Kind: text, When: text, Said: []Saying{{Quote: text, Host: text}}, Replaces: &Old{text, "active", text, text, []string{text}}}
	for width := minWidth; width <= 110; width += 9 {
		u := sit(t, width, 24, Waiting{Lessons: []Lesson{lesson}, Candidates: []Candidate{{"c", 1, text, []Field{{text, text}, {"名前", text}}}}, Incomplete: text})
		u.hasColour = width%2 == 0
		for key := range strings.FieldsSeq("x pgdown pgdown pgdown e tab esc d pgdown pgdown s") {
			u.hit(key)
			content := u.View().Content
			if u.hasColour {
				content = ansi.Strip(strings.ReplaceAll(content, "\x1b[2J", "\r"))
			}
			lines := strings.Split(content, "\n")
			if len(lines) != 24 || strings.ContainsAny(content, "\x1b\x07\r\t\u202e\u200b\U000e0041\u009b") || slices.ContainsFunc(lines, func(line string) bool { return cells(line) > width }) {
				t.Fatalf("at a width of %d, after %s:\n%q", width, key, lines)
			}
		}
	}
}

func TestEditing(t *testing.T) {
	u := sit(t, 30, 24, only(plainLesson))
	u.hit("e x esc")
	u.sees("┃ Use uv, never pip.\n")
	u.hit("e ctrl+w backspace q d home delete 使 用")
	if at := u.View().Cursor.Position; at != (tea.Position{X: 7, Y: 3}) {
		t.Errorf("the cursor is at %v in\n%s", at, u.View().Content)
	}
	u.hit("tab ctrl+u")
	u.send(tea.PasteMsg{Content: "lock file\nupgrade a dependency"})
	if at := u.View().Cursor.Position; at != (tea.Position{X: 13, Y: 8}) {
		t.Errorf("the cursor is at %v in\n%s", at, u.View().Content)
	}
	u.failure = errors.New("like a secret")
	u.hit("enter")
	u.sees("like a secret", "使用se uv, neverqd", "enter save")
	u.failure = nil
	u.hit("enter")
	u.sees("lock file upgrade a")
	u.hasAsked()
	u.hit("k")
	u.hasAsked("kept 使用se uv, neverqd")
}

func TestACardStaysUntilItIsSettled(t *testing.T) {
	u := sit(t, 80, 24, only(plainLesson, personal))
	u.failure = errors.New("no answer from the Server")
	u.hit("k")
	u.sees("1 of 2", "no answer from the Server")

	u.failure, u.isStale, u.fresh = nil, true, only(Lesson{ID: "a1", Text: "Use poetry."})
	u.hit("k")
	u.sees("1 of 2", "Use poetry.", "changed meanwhile")
	u.isStale = false
	u.hit("k")

	u.isStale = true
	u.hit("k")
	u.sees("All done.", "elsewhere")
	u.hasAsked("kept Use poetry.")
}
