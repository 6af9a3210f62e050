package localserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"pcgen/internal/system/problem"
	"pcgen/internal/system/safetext"
	"pcgen/internal/system/transport"
)

// None is the name that turns a model off.
const None = "none"

// modelPatience lets a local runner load its model.
const modelPatience = 2 * time.Minute

// Model is one that a flag names. The zero value changes nothing.
type Model struct{ Name, URL string }

func (m Model) isTried() bool { return m.Name != "" && !strings.EqualFold(m.Name, None) }

// provider is an API that the Server can speak.
type provider struct {
	// variable starts the names of its key and its address in the environment.
	variable, url, keyHeader, keyScheme string
}

var (
	openAI    = provider{"OPENAI_", "https://api.openai.com/v1", "Authorization", "Bearer "}
	anthropic = provider{"ANTHROPIC_", "https://api.anthropic.com", "x-api-key", ""}
)

func (s Server) setModel(ctx context.Context, into settings, m Model) error {
	if m.Name == "" && m.URL != "" {
		return problem.BadInput(errors.New("--model-url needs --model"))
	} else if m.Name == "" {
		return nil
	}
	if into.drop(generation+"MODEL", generation+"BASE_URL", generation+"HEADERS"); strings.EqualFold(m.Name, None) {
		into.drop(generation, "_SCHEDULE_")
		return nil
	}
	// Any other colon is a part of the name, as in Ollama's "llama3.2:3b".
	name := strings.TrimPrefix(strings.TrimPrefix(m.Name, "openai:"), "openai-chat:")
	e := endpoint{provider: openAI, flag: "--model-url", url: m.URL, path: "/chat/completions"}
	// The Server extracts with two system messages and this format, and some models refuse either.
	const instruction = `Always respond with a JSON object, such as {"word": "ready"}.`
	say := func(role, content string) any { return map[string]any{"role": role, "content": content} }
	question := say("user", "Reply with one word.")
	body := map[string]any{
		"messages": []any{say("system", "This is a test."), say("system", instruction), question}, "response_format": map[string]any{"type": "json_object"},
	}
	into[generation+"MODEL"] = "openai-chat:" + name
	if bare, isNamed := strings.CutPrefix(m.Name, "anthropic:"); isNamed || m.URL == "" && strings.HasPrefix(m.Name, "claude-") {
		name, e.provider, e.path = bare, anthropic, "/v1/messages"
		body = map[string]any{"system": instruction, "messages": []any{question}, "max_tokens": 16}
		into[generation+"MODEL"] = "anthropic:" + name
	}
	body["model"] = name
	var reply struct{ Choices, Content []any }
	if err := s.try(ctx, &e, body, &reply); err != nil && e.isRefused && e.provider == openAI {
		return problem.From(err).WithRemedy("Nothing was changed. Check the model's name. The Server needs one that takes two system messages and 'response_format: json_object'")
	} else if err != nil {
		return err
	} else if reply.Choices == nil && reply.Content == nil {
		return e.wrong("did not answer as a model does")
	}
	e.saveIn(into, generation)
	into[schedule] = cmp.Or(into[schedule], "60")
	return nil
}

func (s Server) setEmbeddings(ctx context.Context, into settings, m Model) error {
	if m.Name == "" && m.URL != "" {
		return problem.BadInput(errors.New("--embeddings-url needs --embeddings"))
	} else if m.Name == "" {
		return nil
	}
	if strings.EqualFold(m.Name, None) {
		into.drop(embedding, recallWait)
		return nil
	}
	name := strings.TrimPrefix(m.Name, "openai:")
	e := endpoint{provider: openAI, flag: "--embeddings-url", url: m.URL, path: "/embeddings"}
	var reply struct {
		Data []struct{ Embedding []float64 }
	}
	if err := s.try(ctx, &e, map[string]any{"model": name, "input": []string{"A test from pcgen."}}, &reply); err != nil {
		return err
	} else if len(reply.Data) == 0 || len(reply.Data[0].Embedding) == 0 {
		return e.wrong("gave no embedding")
	}
	if into[embedding+"MODEL"] != "openai:"+name || into[embedding+"SEND_DIMENSIONS"] == "false" {
		into[embedding+"MODEL"], into[embedding+"PROFILE_ID"] = "openai:"+name, "pcgen"
		// The model's own size is taken, since most local ones refuse to be told another.
		into[embedding+"DIMENSION"], into[embedding+"SEND_DIMENSIONS"] = strconv.Itoa(len(reply.Data[0].Embedding)), "false"
	}
	e.saveIn(into, embedding)
	s.warnOfWindow(ctx, into)
	// The Server's own quarter of a second is too short for a hosted model, and it then matches by words in silence.
	into[recallWait] = cmp.Or(into[recallWait], "1")
	return nil
}

// takeOverKey keeps the key that the Server would have read for a model. The Server gives OpenAI's and Anthropic's to any
// address that speaks their API, so those are tied to the address that they had.
func (s Server) takeOverKey(into settings, use string) {
	name, _, _ := strings.Cut(into[use+"MODEL"], ":")
	variable := strings.ToUpper(strings.TrimSuffix(strings.TrimSuffix(name, "-chat"), "-responses")) + "_"
	key := strings.TrimSpace(s.env.Getenv(variable + "API_KEY"))
	known, isKnown := map[string]provider{openAI.variable: openAI, anthropic.variable: anthropic}[variable]
	switch {
	case isKnown && into[use+"HEADERS"] == "":
		endpoint{provider: known, url: cmp.Or(into[use+"BASE_URL"], s.env.Getenv(variable+"BASE_URL"), known.url), key: key}.saveIn(into, use)
	case !isKnown && name != "" && key != "":
		into[variable+"API_KEY"] = key
	}
}

// endpoint is a model's address, with the key that it turned out to need.
type endpoint struct {
	provider             provider
	flag, url, path, key string
	// isRefused tells that it found fault with what it was sent.
	isRefused bool
	// headers are those of an endpoint that was saved.
	headers map[string]string
}

// saveIn keeps the key as a header of this endpoint, so that the other one is not sent it.
func (e endpoint) saveIn(into settings, use string) {
	into[use+"BASE_URL"] = e.url
	if delete(into, use+"HEADERS"); e.key != "" {
		headers, _ := json.Marshal(map[string]string{e.provider.keyHeader: e.provider.keyScheme + e.key})
		into[use+"HEADERS"] = string(headers)
	}
}

func (e endpoint) wrong(what string) *problem.Error {
	if e.key != "" {
		what = strings.ReplaceAll(what, e.key, "[REDACTED]")
	}
	return problem.Errorf("%s%s %.300s", e.url, e.path, safetext.Line(what)).
		WithRemedy("Nothing was changed. Check the model's name, and %s, which for Ollama is http://127.0.0.1:11434/v1", e.flag)
}

// try makes one request. An address that the user named gets the key only if it asks for one.
func (s Server) try(ctx context.Context, e *endpoint, body, reply any) error {
	isNamed, keyVariable := e.url != "", e.provider.variable+"API_KEY"
	e.url = strings.TrimSuffix(strings.TrimRight(cmp.Or(e.url, s.env.Getenv(e.provider.variable+"BASE_URL"), e.provider.url), "/"), e.path)
	address, err := url.Parse(e.url)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" || address.User != nil || address.RawQuery != "" {
		return problem.BadInput(fmt.Errorf("%s takes an http or https URL, with no password and no query", e.flag)).WithRemedy("A key is read from %s", keyVariable)
	}
	key := strings.TrimSpace(s.env.Getenv(keyVariable))
	isSafe := address.Scheme == "https" || isLoopback(address.Hostname())
	if e.url == e.provider.url && key == "" {
		return problem.BadInput(fmt.Errorf("%s is not set", keyVariable)).WithRemedy("Set it, or name a local model's address with %s", e.flag)
	} else if !isNamed && isSafe {
		e.key = key
	}
	s.tell("Trying " + e.url + e.path + ".")
	answer, err := s.post(ctx, *e, body)
	wantsKey := func() bool {
		return err == nil && (answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden)
	}
	if wantsKey() && e.key == "" && key != "" && isSafe {
		e.key = key
		answer, err = s.post(ctx, *e, body)
	}
	var refusal struct{ Error struct{ Message string } }
	switch {
	case err != nil:
		return e.wrong("did not answer: " + err.Error())
	case wantsKey() && !isSafe:
		return e.wrong("wants a key, and none is sent over plain HTTP to another machine").WithRemedy("Use https")
	case wantsKey():
		return e.wrong(fmt.Sprintf("answered %d", answer.Status)).WithRemedy("Nothing was changed. Set %s to a key that it accepts", keyVariable)
	case answer.Status != http.StatusOK:
		e.isRefused = refusesContent(answer.Status)
		_ = json.Unmarshal(answer.Body, &refusal) // the status is enough
		return e.wrong(strings.TrimSpace(fmt.Sprintf("answered %d %s", answer.Status, refusal.Error.Message)))
	}
	_ = json.Unmarshal(answer.Body, reply) // the caller finds it empty
	return nil
}

func (s Server) post(ctx context.Context, e endpoint, body any) (transport.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	data, _ := json.Marshal(body)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url+e.path, bytes.NewReader(data))
	if err != nil {
		return transport.Reply{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.provider == anthropic {
		request.Header.Set("Anthropic-Version", "2023-06-01")
	}
	if e.key != "" {
		request.Header.Set(e.provider.keyHeader, e.provider.keyScheme+e.key)
	}
	for name, value := range e.headers {
		request.Header.Set(name, value)
	}
	sender := transport.New(s.env.Getenv)
	defer sender.Close()
	reply, err := sender.Send(request, 1<<20)
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	return reply, err
}
