//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/score"
	"pcgen/e2e/internal/server"
	"pcgen/e2e/internal/world"
)

// Each host reads the languages' data in its own way.
func TestOtherLanguagesRecallAsEnglishDoes(t *testing.T) {
	t.Parallel()
	const (
		german  = "Migrationen laufen vor dem Ausrollen."
		russian = "Миграции запускаются перед выкаткой."
		spanish = "El servidor sigue en el puerto 7001, y eso está bien."
	)
	world.Each(t, func(t *testing.T, w *world.World) {
		chat := w.Open(t, projectThatKnows(t, w, german, russian, spanish))
		mustEqual(t, "a follow-up's recall", recalled(chat.Say("sí, está bien, sigue")), "")

		block := recalled(chat.Say("wie schreibe ich eine Migration?"))
		mustHave(t, "recall in German", block, german)
		mustLack(t, "recall in German", block, russian, spanish)
		mustHave(t, "recall in Russian", recalled(chat.Say("как добавить миграцию?")), russian)
		mustHave(t, "recall in Spanish", recalled(chat.Say("¿qué puertos usamos?")), spanish)
	})
}

// The engine's tests try every prompt of these vectors. This one shows that the Server divides each language's words as they assume.
func TestTheServerFindsEachLanguagesForms(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(filepath.Join(sandbox.Root(), "testdata", "vectors", "languages.json"))
	sandbox.Must(t, err)
	var vectors struct {
		Languages []struct {
			Entries []struct {
				Text    string
				Prompts []string
			}
		}
	}
	sandbox.Must(t, json.Unmarshal(data, &vectors))
	var set score.Set
	for _, language := range vectors.Languages {
		for _, entry := range language.Entries {
			set.Memories = append(set.Memories, score.Entry{ID: entry.Text, Kind: "decision", Text: entry.Text})
			set.Prompts = append(set.Prompts, score.Prompt{Text: entry.Prompts[0], Relevant: []string{entry.Text}})
		}
	}
	results := score.Start(t, server.Options{}, []score.Set{set}, false).Run(t, "")
	mustEqual(t, "whether there are prompts", len(results) > 0, true)
	for _, result := range results {
		mustHave(t, "recall for "+result.Prompt.Text, result.Block, result.Wanted...)
	}
}
