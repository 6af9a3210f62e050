package engine

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

type queryCall struct {
	Path string
	// Query selects one column, of JSON.
	Query string
	Args  []any
	// From is the number of rows that earlier pages had.
	From int64
}

// queryRows reads a page of a host's SQLite database, which the host may have open. It changes and makes no file.
func queryRows(ctx context.Context, in queryCall) (page pickedRows, err error) {
	page.Rows = []json.RawMessage{}
	options := "mode=ro&_pragma=busy_timeout(5000)"
	// Without a log no host has it open, and SQLite would make one even to read.
	if _, err := os.Stat(in.Path + "-wal"); err != nil {
		options += "&immutable=1"
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(in.Path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return page, err
	}
	defer db.Close()
	rows, err := db.QueryContext(ctx, in.Query+" LIMIT -1 OFFSET ?", append(in.Args, in.From)...)
	if err != nil {
		return page, err
	}
	defer rows.Close()
	for size := 0; rows.Next(); {
		var row []byte
		if err := rows.Scan(&row); err != nil || len(row) > maxRowBytes || !json.Valid(row) {
			page.Damaged++
		} else if page.Rows, size = append(page.Rows, row), size+len(row); size >= pageBytes {
			page.Next = in.From + int64(len(page.Rows)+page.Damaged)
			break
		}
	}
	return page, rows.Err()
}
