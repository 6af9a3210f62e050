package source

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"pcgen/generator"
)

func TestDownload(t *testing.T) {
	t.Setenv("POWERCONTEXT_OPENCODE_AUTHORIZATION", "Bearer for-the-server-only")
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/contract", http.StatusFound)
		case "/contract":
			_, _ = w.Write([]byte("openapi" + r.Header.Get("Authorization")))
		case "/endless":
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		default:
			http.NotFound(w, r)
		}
	}))
	defer web.Close()

	if input, err := FileOrURL(t.Context(), web.URL+"/moved?token=hidden"); err != nil || string(input.Data) != "openapi" || input.Name != web.URL+"/moved" {
		t.Errorf("got %q from %s: %v", input.Data, input.Name, err)
	}
	if input, err := FileOrURL(t.Context(), web.URL+"/endless"); err != nil || len(input.Data) != generator.MaxInputBytes+1 {
		t.Errorf("read %d bytes: %v", len(input.Data), err)
	}
	_, err := FileOrURL(t.Context(), strings.Replace(web.URL, "://", "://me:hidden@", 1)+"/absent?token=hidden")
	if err == nil || !strings.Contains(err.Error(), "answered 404") || strings.Contains(err.Error(), "hidden") {
		t.Errorf("got %v", err)
	}
}
