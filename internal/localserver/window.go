package localserver

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
)

// maxEntryBytes is the Server's limit. It sends its embedder each entry whole, and gives a bare 500 when that is refused.
const maxEntryBytes = 8192

// refusesContent also takes 500, which some local runners give for a text that is over their window.
func refusesContent(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || status == http.StatusUnprocessableEntity || status == http.StatusInternalServerError
}

// embedderRefuses asks as the Server would. An embedder that does not answer at all is reported by the Server.
func (s Server) embedderRefuses(ctx context.Context, with settings, text string) bool {
	name, isOpenAI := strings.CutPrefix(with[embedding+"MODEL"], "openai:")
	if !isOpenAI {
		return false
	}
	e := endpoint{url: with[embedding+"BASE_URL"], path: "/embeddings"}
	_ = json.Unmarshal([]byte(with[embedding+"HEADERS"]), &e.headers) // it needs no key then
	refuses := func(text string) bool {
		answer, err := s.post(ctx, e, map[string]any{"model": name, "input": []string{text}, "encoding_format": "base64"})
		return err == nil && refusesContent(answer.Status)
	}
	return refuses(text) && !refuses("A test from pcgen.")
}

func (s Server) warnOfWindow(ctx context.Context, with settings) {
	const sentence = "The billing service keeps its queue in one region, since the gateway reaches no other. "
	size := maxEntryBytes
	for size > len(sentence) && s.embedderRefuses(ctx, with, strings.Repeat(sentence, size/len(sentence))) {
		size /= 2
	}
	if size < maxEntryBytes {
		s.tell(fmt.Sprintf("Warning: this embedder takes a text of about %d bytes, and refuses one of twice that. Longer entries cannot be saved.", size))
	}
}

// tryEntries names the entries that the embedder refuses, any of which would fail a whole migration.
func (s Server) tryEntries(ctx context.Context, next *setup, database string) error {
	var longest []struct{ ID, Project, Input string }
	if err := s.sqlite(ctx, next.Program, &longest, "longest", database); err != nil {
		return err
	}
	var lines []string
	for _, entry := range longest {
		if !s.embedderRefuses(ctx, next.Settings, entry.Input) {
			break
		}
		_, text, _ := strings.Cut(entry.Input, "\n")
		lines = append(lines, safetext.Line(fmt.Sprintf("  %s in %s, of %d bytes: %.60s", entry.ID, entry.Project, len(text), text)))
	}
	if lines == nil {
		return nil
	}
	return problem.Errorf("the embedder refuses these entries:\n%s", strings.Join(lines, "\n")).
		WithRemedy("Nothing was changed. Choose a model with a longer window, or shorten each with 'pcgen memory edit ID' in its project")
}
