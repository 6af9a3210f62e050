package review

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"pcgen/internal/commands/memory"
)

// readingTime passes before a key can approve a new card, so that one typed ahead, doubled or held approves nothing unseen.
const readingTime = 300 * time.Millisecond

type card struct {
	item
	isSettled bool
}

// screen shows one card at a time. Past the last one it shows how things stand.
type screen struct {
	desk      desk
	now       func() time.Time
	hasColour bool

	cards     []card
	at        int
	decisions []Decision
	editor    *editor

	width, height int
	// top is the first line of the card that is in view, and read counts those that have been.
	top, read int
	isRead    bool
	calmSince time.Time

	note              string
	isWarning         bool
	isBusy, isLeaving bool
}

// answer is how a piece of the desk's work comes back.
type answer func()

func newScreen(d desk, waiting Waiting) *screen {
	s := &screen{desk: d, now: time.Now, decisions: []Decision{}}
	for _, one := range waiting.items() {
		s.cards = append(s.cards, card{item: one})
	}
	if waiting.Incomplete != "" {
		s.warn("Only your lessons could be read: " + waiting.Incomplete)
	}
	return s
}

func (s *screen) Init() tea.Cmd { return nil }

func (s *screen) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width, s.height = msg.Width, msg.Height
		if !s.isRead {
			s.show(s.at)
		}
	case tea.PasteMsg:
		if s.editor != nil && !s.isBusy {
			s.editor.insert(msg.Content)
		}
	case tea.KeyPressMsg:
		cmd = s.press(msg)
	case answer:
		s.isBusy = false
		if msg(); s.isLeaving {
			cmd = tea.Quit
		}
	}
	s.look()
	return s, cmd
}

// look keeps the view inside the card, and notes how much of that has been seen.
func (s *screen) look() {
	p := s.layOut()
	if p.room < 1 {
		return
	}
	if s.editor != nil {
		s.top = min(max(s.top, p.cursor.Y-p.room+1), p.cursor.Y)
	}
	s.top = max(0, min(s.top, len(p.body)-p.room))
	s.read = max(s.read, s.top+p.room)
	s.isRead = s.isRead || s.editor == nil && s.read >= p.mustRead
}

func (s *screen) show(at int) {
	s.at, s.top, s.read, s.isRead, s.calmSince = at, 0, 0, false, s.now()
}

// move goes to the next card that waits in that direction, or to the end.
func (s *screen) move(step int) {
	at := s.at + step
	for at >= 0 && at < len(s.cards) && s.cards[at].isSettled {
		at += step
	}
	if at >= 0 && at <= len(s.cards) {
		s.show(at)
	}
}

// scroll passes over no line that has not been in view.
func (s *screen) scroll(lines int) { s.top = min(s.top+lines, s.read) }

func (s *screen) left() (count int) {
	for _, one := range s.cards {
		if !one.isSettled {
			count++
		}
	}
	return count
}

func (s *screen) tell(note string) { s.note, s.isWarning = note, false }
func (s *screen) warn(note string) { s.note, s.isWarning = note, true }

// binding is a key, as the screen's last lines name it.
type binding struct {
	key, label string
	do         func() tea.Cmd
}

func (s *screen) bindings() (all []binding) {
	if s.editor != nil {
		return []binding{
			{"enter", "save", s.saveEdit},
			{"tab", "other field", func() tea.Cmd { s.editor.switchField(); return nil }},
			{"esc", "cancel", func() tea.Cmd { s.editor = nil; s.show(s.at); return nil }},
		}
	}
	if s.at < len(s.cards) {
		all = append(s.decidingKeys(), binding{"s", "skip", func() tea.Cmd { s.move(1); return nil }})
	}
	if slices.ContainsFunc(s.cards[:s.at], func(c card) bool { return !c.isSettled }) {
		all = append(all, binding{"←", "back", func() tea.Cmd { s.move(-1); return nil }})
	}
	if s.lastDrop() >= 0 {
		all = append(all, binding{"u", "undo drop", s.undo})
	}
	return append(all, binding{"q", "quit", func() tea.Cmd { return tea.Quit }})
}

// decidingKeys gives a Candidate keys of its own, so that a run through the lessons does not go on into what cannot be undone.
func (s *screen) decidingKeys() []binding {
	key := func(key, label string, wanted action) binding {
		return binding{key, label, func() tea.Cmd { return s.decide(wanted) }}
	}
	lesson, ok := s.cards[s.at].item.(Lesson)
	if !ok {
		return []binding{key("a", "approve", approve), key("r", "reject", reject)}
	}
	edit := binding{"e", "edit", func() tea.Cmd { s.editor = newEditor(lesson.Text, lesson.When); return nil }}
	rest := []binding{edit, key("m", "just me", prefer), key("d", "drop", drop)}
	switch {
	case lesson.isPersonal():
		return []binding{key("k", "keep, just me", prefer), edit, key("m", "", prefer), key("t", "for the team", shareBeside), key("d", "drop", drop)}
	case lesson.Replaces != nil && lesson.Replaces.State != "gone":
		return append([]binding{key("k", "keep and replace", share), key("b", "keep both", shareBeside)}, rest...)
	}
	return append([]binding{key("k", "keep", share)}, rest...)
}

var aliases = map[string]string{"right": "s", "left": "←", "esc": "q"}

func (s *screen) press(msg tea.KeyPressMsg) tea.Cmd {
	key := msg.String()
	if alias, ok := aliases[key]; ok && s.editor == nil {
		key = alias
	}
	switch {
	case key == "ctrl+c" && (!s.isBusy || s.isLeaving):
		return tea.Quit
	case key == "ctrl+z":
		return tea.Suspend
	case s.isBusy:
		s.isLeaving = s.isLeaving || key == "ctrl+c" || key == "q" && s.editor == nil
		return nil
	}
	for _, one := range s.bindings() {
		if one.key == key {
			s.note = ""
			return one.do()
		}
	}
	if s.editor != nil {
		s.editor.press(msg)
		return nil
	}
	page := max(1, s.layOut().room-1)
	s.scroll(map[string]int{"up": -1, "down": 1, "pgup": -page, "pgdown": page, "space": page}[key])
	return nil
}

// work runs beside the screen, which takes no decision meanwhile.
func (s *screen) work(run func() answer) tea.Cmd {
	s.isBusy = true
	return func() tea.Msg { return run() }
}

func (s *screen) decide(wanted action) tea.Cmd {
	if wanted != drop {
		isHasty := s.now().Sub(s.calmSince) < readingTime
		if s.calmSince = s.now(); isHasty {
			return nil
		}
		if !s.isRead && wanted != reject {
			s.scroll(max(1, s.layOut().room-1))
			s.tell("Read to the end first.")
			return nil
		}
	}
	seen := s.cards[s.at].item
	return s.work(func() answer {
		decision, err := s.desk.decide(seen, wanted)
		if err != nil {
			return s.failed(err)
		} else if decision.isStale() {
			return s.reread(seen)
		}
		return func() {
			s.decisions = append(s.decisions, decision)
			if s.settle(); s.at < len(s.cards) { // the last page lists it anyway
				s.tell(outcomeWords[decision.Outcome] + " " + memory.OneLine(decision.Text, maxWidth))
			}
		}
	})
}

func (s *screen) settle() {
	s.cards[s.at].isSettled = true
	s.move(1)
}

func (s *screen) failed(err error) answer { return func() { s.warn("Not done: " + err.Error()) } }

// reread shows a card anew that is no longer as it was seen.
func (s *screen) reread(seen item) answer {
	waiting, err := s.desk.waiting()
	if err != nil {
		return s.failed(err)
	}
	return func() {
		s.editor = nil
		for _, fresh := range waiting.items() {
			if fresh.id() == seen.id() {
				s.cards[s.at].item = fresh
				s.show(s.at)
				s.warn("This has changed meanwhile, so nothing was done. Read it again.")
				return
			}
		}
		s.settle()
		s.warn("That one was decided or removed elsewhere, so nothing was done.")
	}
}

func (s *screen) saveEdit() tea.Cmd {
	seen, text, when := s.cards[s.at].item.(Lesson), s.editor.text(0), s.editor.text(1)
	return s.work(func() answer {
		edited, err := s.desk.edit(seen, text, when)
		if err != nil {
			return s.failed(err)
		} else if edited == nil {
			return s.reread(seen)
		}
		return func() {
			s.cards[s.at].item, s.editor = *edited, nil
			s.show(s.at)
			s.tell("Edited. It waits until you keep it.")
		}
	})
}

// lastDrop is its place among the decisions, or -1.
func (s *screen) lastDrop() int {
	for at, one := range slices.Backward(s.decisions) {
		if one.Outcome == "dropped" {
			return at
		}
	}
	return -1
}

func (s *screen) undo() tea.Cmd {
	last := s.lastDrop()
	dropped := s.decisions[last]
	return s.work(func() answer {
		isBack, err := s.desk.undrop(dropped)
		if err != nil {
			return s.failed(err)
		}
		return func() {
			s.decisions = slices.Delete(s.decisions, last, last+1)
			if !isBack {
				s.warn("That lesson has been erased meanwhile.")
				return
			}
			s.show(slices.IndexFunc(s.cards, func(c card) bool { return c.id() == dropped.ID }))
			s.cards[s.at].isSettled = false
			s.tell("It waits again.")
		}
	})
}
