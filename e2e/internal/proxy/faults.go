//go:build e2e

package proxy

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"time"

	"pcgen/e2e/internal/sandbox"
)

// Forward passes the request to the Server and returns its reply.
type Forward func() *httptest.ResponseRecorder

// A Fault answers a request in the Server's place.
type Fault func(w http.ResponseWriter, r *http.Request, forward Forward)

// RedirectTarget is where Redirect points, on the proxy itself.
const RedirectTarget = "/elsewhere"

// Pass is no fault at all.
func Pass(w http.ResponseWriter, _ *http.Request, forward Forward) {
	reply := forward()
	_, _ = reply.Body.WriteTo(begin(w, reply))
}

func begin(w http.ResponseWriter, reply *httptest.ResponseRecorder) io.Writer {
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	return w
}

// Hang never answers.
func Hang(_ http.ResponseWriter, r *http.Request, _ Forward) {
	<-r.Context().Done()
}

// Hold passes the request on once released is closed.
func Hold(released <-chan struct{}) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward Forward) {
		select {
		case <-released:
			Pass(w, r, forward)
		case <-r.Context().Done():
		}
	}
}

// Delay passes the request on late, unless the client has left by then.
func Delay(delay time.Duration) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward Forward) {
		select {
		case <-time.After(delay):
			Pass(w, r, forward)
		case <-r.Context().Done():
		}
	}
}

// Drip sends white space often enough to defeat an idle timeout, and never ends.
func Drip(w http.ResponseWriter, r *http.Request, _ Forward) {
	w.Header().Set("Content-Type", "application/json")
	for ; r.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		_, _ = io.WriteString(w, " ")
		_ = http.NewResponseController(w).Flush()
	}
}

// Reset lets the Server do the work, then drops the connection halfway through the reply.
func Reset(w http.ResponseWriter, _ *http.Request, forward Forward) {
	reply := forward()
	_, _ = begin(w, reply).Write(reply.Body.Next(reply.Body.Len() / 2))
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

func Redirect(w http.ResponseWriter, r *http.Request, _ Forward) {
	http.Redirect(w, r, RedirectTarget, http.StatusTemporaryRedirect)
}

// DropToken passes the request on without its token.
func DropToken(w http.ResponseWriter, r *http.Request, forward Forward) {
	r.Header.Del("Authorization")
	Pass(w, r, forward)
}

// HTML is a sign-in page that repeats the request's token, as careless gateways do.
func HTML(w http.ResponseWriter, r *http.Request, _ Forward) {
	w.Header().Set("Content-Type", "text/html")
	_, _ = io.WriteString(w, "<html><body>Sign in, "+r.Header.Get("Authorization")+"</body></html>")
}

// Endless sends white space for as long as the client reads.
func Endless(w http.ResponseWriter, _ *http.Request, _ Forward) {
	w.Header().Set("Content-Type", "application/json")
	for block := bytes.Repeat([]byte(" "), 64<<10); ; time.Sleep(time.Millisecond) {
		if _, err := w.Write(block); err != nil {
			return
		}
	}
}

// Status is an error in the Server's own form, whose message repeats the request's token.
func Status(status int, code string) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward Forward) {
		message := "Refused " + r.Header.Get("Authorization")
		Answer(status, sandbox.Object{"error": sandbox.Object{"code": code, "message": message, "details": nil}})(w, r, forward)
	}
}

// WebApp is another program that has the Server's port.
func WebApp(w http.ResponseWriter, r *http.Request, _ Forward) {
	http.NotFound(w, r)
}

// Answer replies with a JSON value, and with a Server's mark.
func Answer(status int, value any) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ Forward) {
		w.Header().Set("X-PowerContext-Request-ID", "injected")
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, sandbox.JSON(value))
	}
}
