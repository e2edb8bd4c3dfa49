package agent

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/redact"
)

// A veil is all that passes between the app, which has real values, and the
// model, which has placeholders. Without a vault it changes nothing.
type veil struct{ vault *redact.Vault }

// A draft is texts that go out together, so that a secret which one of them
// gives away is hidden in all.
type draft struct {
	veil
	finish []func()
}

// add has hide replace *s.
func (d *draft) add(s *string, also ...string) {
	if d.vault != nil {
		scanned := d.vault.Scan(*s, len(*s), also...)
		d.finish = append(d.finish, func() { *s, _ = scanned.Hide() })
	}
}

func (d *draft) hide() {
	for _, finish := range d.finish {
		finish()
	}
}

// addMessage returns a copy of m for hide to work on.
func (d *draft) addMessage(m llm.Message) *llm.Message {
	m = cloneMessage(m)
	m.ProviderData = nil // it is opaque, and may repeat the text
	d.add(&m.Text)
	for i := range m.ToolCalls {
		d.add(&m.ToolCalls[i].Arguments)
	}
	for i := range m.ToolResults {
		d.add(&m.ToolResults[i].Content)
	}
	return &m
}

// open settles what the model is sent before its first reply.
func (r *run) open(asked []*intent.Result) {
	d := draft{veil: r.veil}
	for i, m := range r.earlier {
		if r.vault != nil && m.sent == nil {
			r.earlier[i].sent = d.addMessage(m.Message)
		}
	}
	text := r.req.ModelText
	var secrets []string
	for _, one := range asked {
		secrets = append(secrets, r.sensitive(one)...)
	}
	d.add(&text, secrets...)
	r.system, r.attachments = r.opts.System, slices.Clone(r.req.Attachments)
	d.add(&r.system)
	for i := range r.attachments {
		d.add(&r.attachments[i].Name)
		d.add(&r.attachments[i].Text)
	}
	d.hide()
	r.said = r.message(llm.Message{Role: llm.RoleUser, Text: r.req.ModelText}, llm.Message{Role: llm.RoleUser, Text: text})
}

// sensitive makes secrets of the sensitive slots, and returns them as they were said.
func (v veil) sensitive(res *intent.Result) (values []string) {
	for _, e := range res.Entities {
		if v.vault == nil || !e.Metadata.Sensitive {
			continue
		}
		values = append(values, e.Value)
		v.vault.Add(e.Value)
		if e.Normalized != nil {
			v.vault.Add(render(e.Normalized))
		}
	}
	return values
}

func (v veil) message(actual, sent llm.Message) message {
	if v.vault == nil {
		return message{Message: actual}
	}
	return message{actual, &sent}
}

// outgoing returns m as the model gets it.
func (v veil) outgoing(m message) llm.Message {
	if v.vault != nil {
		return *m.sent
	}
	if m.differs() {
		m.ProviderData = nil // its placeholders would not be restored
	}
	return m.Message
}

// incoming returns a reply with its real values.
func (v veil) incoming(reply llm.Message, box toolbox) message {
	if v.vault == nil {
		return message{Message: reply}
	}
	actual := cloneMessage(reply)
	actual.Text = v.restore(reply.Text)
	for i := range actual.ToolCalls {
		tc := &actual.ToolCalls[i]
		tc.Arguments = v.arguments(tc.Arguments, box.find(tc.Name))
	}
	return message{actual, &reply}
}

func (v veil) restore(text string) string {
	if v.vault == nil {
		return text
	}
	return v.vault.Restore(text)
}

func (v veil) arguments(args string, tool *entry) string {
	restored := v.vault.RestoreJSON(args)
	if restored == args || tool == nil {
		return restored
	}
	if !json.Valid([]byte(args)) {
		return args // a secret must not mend it, or add to it
	}
	object, err := decode(restored)
	if err != nil {
		return restored
	}
	return render(v.numbers(object, tool.schema.Schema()))
}

var jsonNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`)

// numbers unquotes the secrets for which schema wants a number, since a model
// can write a placeholder only as a string.
func (v veil) numbers(value any, schema *jsonschema.Schema) any {
	if schema == nil {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			value[key] = v.numbers(member, schema.Properties[key])
		}
	case []any:
		for i, item := range value {
			value[i] = v.numbers(item, schema.Items)
		}
	case string:
		is := func(name string) bool { return schema.Type == name || slices.Contains(schema.Types, name) }
		if (is("integer") || is("number")) && !is("string") && v.vault.Holds(value) && jsonNumber.MatchString(value) {
			return json.Number(value)
		}
	}
	return value
}

// pass adds a chunk to the text held back, and returns what can be shown.
func (v veil) pass(held *string, chunk string) string {
	if v.vault == nil {
		return chunk
	}
	chunk, *held = redact.Settled(*held + chunk)
	return v.restore(chunk)
}

// A report is a tool result in both forms.
type report struct{ actual, sent string }

// own adds the agent's own words.
func (p *report) own(s string) { p.actual, p.sent = p.actual+s, p.sent+s }

// quote adds at most limit bytes of s, as valid UTF-8, and says what is missing.
func (p *report) quote(v veil, s string, limit int) {
	n := min(limit, len(s))
	for back := 1; back < utf8.UTFMax && 0 < n && n < len(s) && !utf8.RuneStart(s[n]); back++ {
		n--
	}
	sent := s[:n]
	if v.vault != nil {
		sent, n = v.vault.Scan(s, n).Hide()
	}
	p.actual += strings.ToValidUTF8(s[:n], "\uFFFD")
	p.sent += strings.ToValidUTF8(sent, "\uFFFD")
	if n < len(s) {
		p.own(fmt.Sprintf(noteCut, n, len(s)))
	}
}
