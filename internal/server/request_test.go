package server

import (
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

	"pcgen/internal/system/platform"
	"pcgen/internal/system/problem"
)

const token, markHeader = "quiet_token", "X-PowerContext-Request-ID"

// serverWith gives a Server that is live, and has the handler for all its other routes.
func serverWith(t *testing.T, handler http.HandlerFunc) Endpoint {
	t.Helper()
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(markHeader, "r1")
		if r.URL.Path != "/health/live" {
			handler(w, r)
		}
	}))
	t.Cleanup(listener.Close)
	return Endpoint{URL: listener.URL, Authorization: "Bearer " + token, Headers: map[string]string{"X-Team": "red"}, Env: platform.Current()}
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func TestContractSendsThePlansHeadersAndAnyToken(t *testing.T) {
	client := serverWith(t, func(w http.ResponseWriter, r *http.Request) {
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
		"more than 1 MiB": func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<16))
			}
		},
	} {
		err := serverWith(t, handler).Call(t.Context(), "get_readiness", nil, new([]string))
		if err == nil || problem.From(err).Remedy == "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("got %v; want %q with a fix and no token", err, want)
		}
	}
}

func TestTheHostsExtraAuthoritiesAreTrusted(t *testing.T) {
	t.Setenv("NODE_EXTRA_CA_CERTS", "")
	listener := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set(markHeader, "r1")
		fmt.Fprint(w, "{}")
	}))
	listener.Config.ErrorLog = log.New(io.Discard, "", 0)
	listener.StartTLS()
	defer listener.Close()
	endpoint := Endpoint{URL: listener.URL, Env: platform.Current()}
	if _, err := endpoint.Contract(t.Context()); err == nil || !strings.Contains(err.Error(), "NODE_EXTRA_CA_CERTS") {
		t.Errorf("an unknown authority gives %v; want the variable that trusts it", err)
	}
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: listener.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("NODE_EXTRA_CA_CERTS", authority)
	if _, err := endpoint.Contract(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestAnotherProgramIsSentNoToken(t *testing.T) {
	for _, status := range []int{200, 401, 404, 500} {
		listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "" {
				t.Errorf("%s was sent the token", r.URL.Path)
			}
			answer(status, `{"status":"ready","checks":{}}`)(w, r)
		}))
		defer listener.Close()
		for want, endpoint := range map[string]Endpoint{"not a PowerContext Server": {Authorization: "Bearer " + token}, "not your own Server": {OwnerToken: token}} {
			endpoint.URL, endpoint.Env = listener.URL, platform.Current()
			if _, err := endpoint.Contract(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("a program that answers %d gives %v; want %q", status, err, want)
			}
		}
	}
}

func TestTheLargestContractArrivesWhole(t *testing.T) {
	const field = `{"é日本": "\u00e9 \"😀\""},`
	contract := "[" + strings.Repeat(field, maxContractBytes/len(field)-1) + "0]"
	if got, err := serverWith(t, answer(200, contract)).Contract(t.Context()); string(got) != contract {
		t.Errorf("got %d of %d bytes, %v", len(got), len(contract), err)
	}
}

func TestTheReleaseIsReadFromTheStartOfTheContract(t *testing.T) {
	endless := serverWith(t, func(w http.ResponseWriter, _ *http.Request) {
		_, err := fmt.Fprint(w, `{"openapi":"3.0.3","info":{"title":"PowerContext API","version":"1.3.0"},"paths":{`)
		for err == nil {
			_, err = fmt.Fprint(w, `"/v1/more":{},`)
		}
	})
	if got := endless.Release(t.Context()); got != "1.3.0" {
		t.Errorf("got %q", got)
	}
	for _, none := range []string{"", "<html>", "[1]", "{}", `{"paths":{"info":{"version":"1"}}}`, `{"info":{"version":"1.`} {
		if got := ReleaseOf([]byte(none)); got != "" {
			t.Errorf("%s gives %q", none, got)
		}
	}
}
