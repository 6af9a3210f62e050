package document

import (
	"fmt"
	"strings"

	"pcgen/internal/system/jsonc"
	"pcgen/internal/system/problem"
)

// Position is a place in a file. Lines and columns count from 1.
type Position struct {
	File         string
	Line, Column int
}

func positionAt(file string, data []byte, offset int) Position {
	line, column := jsonc.NewCursor(data).At(offset)
	return Position{file, line, column}
}

// Where gives the position as file:line:column.
func (p Position) Where() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Errorf makes an error that starts with the position.
func (p Position) Errorf(format string, args ...any) *problem.Error {
	return problem.Errorf("%s: %w", p.Where(), problem.Errorf(format, args...))
}

// Suggest is the remedy for a word that is not among the known ones: the one that was probably meant, or else fallback.
func Suggest(word string, known []string, fallback string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	return fallback
}

// Nearest finds the known word that differs by a typo or two, or by case and separators.
func Nearest(word string, known []string) (nearest string) {
	const longest = 128
	fold := strings.NewReplacer("_", "", "-", "")
	word = strings.ToLower(fold.Replace(word))
	best := min(len(word)/3, 2) + 1
	for _, candidate := range known {
		folded := strings.ToLower(fold.Replace(candidate))
		if len(word) > longest || max(len(folded)-len(word), len(word)-len(folded)) >= best {
			continue
		}
		if d := editDistance(word, folded); d < best {
			nearest, best = candidate, d
		}
	}
	return nearest
}

// editDistance counts the insertions, deletions, replacements and swaps that turn a into b.
func editDistance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			switch {
			case i == 0 || j == 0:
				rows[i][j] = i + j
			case a[i-1] == b[j-1]:
				rows[i][j] = rows[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				rows[i][j] = 1 + min(rows[i-2][j-2], rows[i-1][j], rows[i][j-1])
			default:
				rows[i][j] = 1 + min(rows[i-1][j-1], rows[i-1][j], rows[i][j-1])
			}
		}
	}
	return rows[len(a)][len(b)]
}
