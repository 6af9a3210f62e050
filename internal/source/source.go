// Package source fetches a contract or a policy from where a user says it is. Nothing that it fetches is run.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"time"

	"pcgen/generator"
	"pcgen/internal/system/problem"
)

const downloadTimeout = 30 * time.Second

var webAddress = regexp.MustCompile(`(?i)^https?://`)

// FileOrURL reads a file, or downloads an http or https URL.
func FileOrURL(ctx context.Context, name string) (generator.Input, error) {
	if webAddress.MatchString(name) {
		return download(ctx, name)
	}
	return File(ctx, name)
}

// File reads a file. It gives up when ctx ends, as the file may be a pipe that nothing writes to.
func File(ctx context.Context, path string) (generator.Input, error) {
	var input generator.Input
	done := make(chan error, 1)
	go func() {
		var err error
		input, err = readFile(path)
		done <- err
	}()
	select {
	case err := <-done:
		return input, err
	case <-ctx.Done():
		return generator.Input{}, context.Cause(ctx)
	}
}

func readFile(path string) (generator.Input, error) {
	input := generator.Input{Name: path}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		input.Data, err = readAll(file)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return input, problem.BadInput(problem.Errorf("cannot read %s: %w", path, cause.Err)).WithRemedy("Check the path")
	}
	return input, err
}

// Policy reads a policy file. No path gives the built-in policy.
func Policy(ctx context.Context, path string) (generator.Input, error) {
	if path == "" {
		return generator.Input{}, nil
	}
	return File(ctx, path)
}

// readAll stops one byte past the limit, which is enough for the generator to refuse the input.
func readAll(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, generator.MaxInputBytes+1))
}

// download sends no token: the URL need not be the Server's.
func download(ctx context.Context, address string) (generator.Input, error) {
	input := generator.Input{Name: withoutSecrets(address)}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return input, problem.BadInput(fmt.Errorf("%s is not a valid URL", input.Name))
	}
	client := http.Client{Timeout: downloadTimeout, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if len(before) > 5 || next.URL.Scheme == "http" && before[0].URL.Scheme == "https" {
			return errors.New("it redirects too often, or to plain HTTP")
		}
		return nil
	}}
	response, err := client.Do(request)
	if err == nil {
		defer response.Body.Close()
		if input.Data, err = readAll(response.Body); response.StatusCode != http.StatusOK {
			err = fmt.Errorf("it answered %d", response.StatusCode)
		}
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper repeats the whole URL
	}
	if err != nil {
		return input, problem.Errorf("cannot fetch %s: %w", input.Name, err).WithRemedy("Check the URL. For a Server that needs a token, use --from-server")
	}
	return input, nil
}

var secretParts = regexp.MustCompile(`(://)[^/\s]*@|[?#]\S*`)

// withoutSecrets takes the user, password and query out of each URL in a text.
func withoutSecrets(text string) string { return secretParts.ReplaceAllString(text, "$1") }
