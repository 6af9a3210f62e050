package server

import (
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pcgen/internal/system/problem"
)

const token = "quiet_token"

func clientFor(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(markHeader, "r1")
		handler(w, r)
	}))
	t.Cleanup(listener.Close)
	return NewClient(Endpoint{URL: listener.URL, Authorization: "Bearer " + token, Headers: map[string]string{"X-Team": "red"}}, os.Getenv)
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func TestContractSendsThePlansHeadersAndAnyToken(t *testing.T) {
	client := clientFor(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "%q", fmt.Sprint(r.URL.Path, r.Header["X-Team"], r.Header["Authorization"]))
	})
	for authorization, want := range map[string]string{"Bearer t": `"/openapi.json[red] [Bearer t]"`, "": `"/openapi.json[red] []"`} {
		client.Authorization = authorization
		if got, err := client.Contract(t.Context()); string(got) != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestFaultsAreNamedAndHoldNoToken(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") }))
	defer elsewhere.Close()
	for want, handler := range map[string]http.HandlerFunc{
		"a redirect":                    http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP,
		"did not answer with JSON":      answer(200, "<html>"+token),
		"as a PowerContext Server does": answer(200, `{"status":"UP"}`),
		"refuses the token":             answer(401, `{"error":{"code":"unauthorized","message":"`+token+`"}}`),
		"answered 500 [REDACTED]":       answer(500, `{"error":{"code":"`+token+`"}}`),
		"no answer":                     func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"took too long":                 func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"more than 1 MiB": func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		},
	} {
		limit := time.Minute
		if want == "took too long" {
			limit = 20 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		_, err := clientFor(t, handler).Readiness(ctx)
		cancel()
		if err == nil || problem.From(err).Remedy == "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("got %v; want %q with a fix and no token", err, want)
		}
	}
}

func TestTheHostsExtraAuthoritiesAreTrusted(t *testing.T) {
	t.Setenv("NODE_EXTRA_CA_CERTS", "")
	listener := httptest.NewUnstartedServer(answer(200, "{}"))
	listener.Config.ErrorLog = log.New(io.Discard, "", 0)
	listener.StartTLS()
	defer listener.Close()
	endpoint := Endpoint{URL: listener.URL}
	if _, err := NewClient(endpoint, os.Getenv).Contract(t.Context()); err == nil || !strings.Contains(err.Error(), "NODE_EXTRA_CA_CERTS") {
		t.Errorf("an unknown authority gives %v; want the variable that trusts it", err)
	}
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: listener.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("NODE_EXTRA_CA_CERTS", authority)
	if _, err := NewClient(endpoint, os.Getenv).Contract(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestAnotherProgramIsSentNoToken(t *testing.T) {
	for _, status := range []int{200, 401, 404, 500} {
		client := clientFor(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "" {
				t.Errorf("%s was sent the token", r.URL.Path)
			}
			w.Header().Del(markHeader)
			answer(status, `{"status":"ready","checks":{}}`)(w, r)
		})
		_, readiness := client.Readiness(t.Context())
		_, contract := client.Contract(t.Context())
		if readiness == nil || contract == nil || status != 500 && !strings.Contains(contract.Error(), "not a PowerContext Server") {
			t.Errorf("a program that answers %d gives %v and %v", status, readiness, contract)
		}
	}
}
