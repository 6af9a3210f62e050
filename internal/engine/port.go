package engine

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"
	whatwg "github.com/nlnwa/whatwg-url/url"

	"pcgen/generator/languages"
	"pcgen/internal/system/platform"
	"pcgen/internal/system/process"
	"pcgen/internal/system/transport"
)

// port is all that the script can do outside itself. Its operations can run at the same time.
type port struct {
	env        platform.Env
	operations map[string]operation

	mu        sync.Mutex
	transport *transport.Transport
	// locks are held until the script has finished.
	locks map[string]*flock.Flock
	// greetings has a channel for the first line of each child that serves, by its folder.
	greetings sync.Map
	// renewDeadline gives the script its whole time again.
	renewDeadline func()
}

type operation func(ctx context.Context, input []byte) (any, error)

// decoding makes an operation of a function that takes its input decoded.
func decoding[In, Out any](do func(context.Context, In) (Out, error)) operation {
	return func(ctx context.Context, text []byte) (any, error) {
		var input In
		if err := json.Unmarshal(text, &input); err != nil {
			return nil, err
		}
		return do(ctx, input)
	}
}

// instant is decoding for a function that does not wait.
func instant[In, Out any](do func(In) (Out, error)) operation {
	return decoding(func(_ context.Context, input In) (Out, error) { return do(input) })
}

func newPort(env platform.Env) *port {
	p := &port{env: env, locks: map[string]*flock.Flock{}, renewDeadline: func() {}}
	p.operations = map[string]operation{
		"env":         instant(func(name string) (string, error) { return env.Getenv(name), nil }),
		"home":        instant(func(any) (string, error) { return env.Home() }),
		"parseUrl":    instant(parseURL),
		"randomUuid":  instant(func(any) (uuid.UUID, error) { return uuid.NewRandom() }),
		"sha256":      instant(func(text string) ([sha256.Size]byte, error) { return sha256.Sum256([]byte(text)), nil }),
		"base64":      instant(func(text string) ([]byte, error) { return []byte(text), nil }), // as JSON writes bytes
		"readFile":    instant(readFile),
		"modifiedAt":  instant(modifiedAt),
		"readUtf16":   instant(readUTF16),
		"languages":   instant(func(any) (string, error) { return string(languages.Data()), nil }),
		"createFile":  instant(createFile),
		"replaceFile": instant(replaceFile),
		"rename":      instant(rename),
		"remove":      instant(remove),
		"list":        instant(list),
		"appendLog":   instant(appendLog),
		"appendFile":  instant(appendFile),
		"fileSize":    instant(fileSize),
		"rowsWith":    instant(rowsWith),
		"findFiles":   instant(findFiles),
		"pickRows":    instant(pickRows),
		"queryRows":   decoding(queryRows),
		"lock":        decoding(p.lock),
		"sleep":       decoding(sleep),
		"run":         decoding(runProgram),
		"child":       decoding(p.runChild),
		"greeting":    decoding(p.greeting),
		"readToml":    instant(readTOML),
		"firstRow":    instant(firstRow),
		"http":        decoding(p.http),
	}
	return p
}

// do gives the outcome as JSON: a value, or an error with its message and perhaps a code.
func (p *port) do(ctx context.Context, name, input string) string {
	value, err := any(nil), fmt.Errorf("the engine has no operation %q", name)
	if do := p.operations[name]; do != nil {
		value, err = do(ctx, []byte(input))
	}
	outcome := map[string]any{"value": value}
	if err != nil {
		outcome = map[string]any{"error": map[string]string{"message": err.Error(), "code": codeOf(err)}}
	}
	text, _ := json.Marshal(outcome) // operations give only strings, numbers and collections of them
	return string(text)
}

// codeOf marks the errors after which a request has certainly not left.
func codeOf(err error) string {
	if errors.As(err, new(*tls.CertificateVerificationError)) {
		return "untrusted"
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && (failed.Op == "dial" || failed.Op == "proxyconnect") {
		return "not connected"
	}
	return ""
}

func (p *port) close() {
	for _, lock := range p.locks {
		lock.Close()
	}
	if p.transport != nil {
		p.transport.Close()
	}
}

// parseURL follows the URL Standard, as the hosts do. net/url does not, and would give some projects another id.
func parseURL(text string) (map[string]string, error) {
	u, err := whatwg.Parse(text)
	if err != nil {
		return nil, errors.New("invalid URL") // the text may hold a password
	}
	return map[string]string{
		"protocol": u.Protocol(), "username": u.Username(), "password": u.Password(), "host": u.Host(),
		"hostname": u.Hostname(), "port": u.Port(), "pathname": u.Pathname(), "origin": u.Protocol() + "//" + u.Host(),
	}, nil
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func sleep(ctx context.Context, in struct{ Ms float64 }) (any, error) {
	select {
	case <-time.After(milliseconds(in.Ms)):
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}

type programCall struct {
	Program   string
	Args      []string
	TimeoutMs float64
	// Without names variables to leave out of the environment.
	Without []string
}

// runProgram gives nil when the program is not installed.
func runProgram(ctx context.Context, in programCall) (map[string]any, error) {
	ctx, cancel := context.WithTimeout(ctx, milliseconds(in.TimeoutMs))
	defer cancel()
	var complaint strings.Builder
	cmd := process.Command(ctx, in.Program, in.Args...)
	cmd.Env, cmd.Stderr = process.EnvWithout(in.Without), &complaint
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, nil
	case err != nil && !errors.As(err, new(*exec.ExitError)):
		return nil, err
	}
	return map[string]any{"status": cmd.ProcessState.ExitCode(), "output": string(output), "complaint": complaint.String()}, nil
}

type httpRequest struct {
	Method, URL string
	Headers     map[string]string
	Body        *string
	MaxBytes    int
}

type httpReply struct {
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers"`
	Text    string            `json:"text"`
}

// http has no time limit of its own: the core cancels a request that takes too long.
func (p *port) http(ctx context.Context, in httpRequest) (*httpReply, error) {
	var body io.Reader
	if in.Body != nil {
		body = strings.NewReader(*in.Body)
	}
	request, err := http.NewRequestWithContext(ctx, in.Method, in.URL, body)
	if err != nil {
		return nil, err
	}
	for name, value := range in.Headers {
		request.Header.Set(name, value)
	}
	p.mu.Lock()
	if p.transport == nil {
		p.transport = transport.New(p.env.Getenv)
	}
	p.mu.Unlock()
	reply, err := p.transport.Send(request, in.MaxBytes)
	if err != nil {
		return nil, err
	}
	headers := map[string]string{}
	for name, values := range reply.Header {
		headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	return &httpReply{reply.Status, headers, string(reply.Body)}, nil
}
