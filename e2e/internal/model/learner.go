//go:build e2e

package model

import (
	"encoding/json"
	"slices"
	"strings"
)

// Lesson is what the model finds in any conversation that holds its Quote.
type Lesson struct {
	Text  string `json:"text"`
	Quote string `json:"quote"`
	When  string `json:"when"`
	// About is "project", the default, or "person". Kind is "decision", the default, or "constraint".
	About string `json:"about"`
	Kind  string `json:"kind"`
}

// TrialRequests is how many requests a model's trial takes.
const TrialRequests = 3

// trialsRule is the one lesson in templates/runtime/learning/trial.ts.
var trialsRule = Lesson{Text: "Handlers never call the database.", Quote: "never call the database from a handler"}

// Finds answers the learner: it passes the trial, finds these lessons, and gives no verdict on a pair.
func Finds(lessons ...Lesson) Step {
	return func(request Request) Reply {
		found := slices.DeleteFunc(append([]Lesson{trialsRule}, lessons...), func(lesson Lesson) bool {
			return !strings.Contains(request.Last("user"), lesson.Quote)
		})
		answer, _ := json.Marshal(object{"lessons": found, "pairs": []any{}}) // these are plain strings
		return Reply{Text: string(answer)}
	}
}

// isLearners knows the learner's requests by the form of answer that they ask for.
func (r Request) isLearners() bool {
	return slices.ContainsFunc([]string{"lessons", "pairs", "notes"}, func(name string) bool { return strings.Contains(r.Body, `{\"`+name+`\": [`) })
}

// Learner sets the answer to the learner's requests. They come at any time, so they are then kept out of Requests.
func (m *Model) Learner(step Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.learner = step
}

// Readings are the requests that the step of Learner was given.
func (m *Model) Readings() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.readings)
}
