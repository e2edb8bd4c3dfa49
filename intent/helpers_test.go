package intent_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// noon is a Wednesday.
var noon = time.Date(2026, time.May, 6, 12, 0, 0, 0, time.UTC)

func newHome(t testing.TB, options ...intent.Option) *intent.Processor {
	t.Helper()
	packs, err := pack.Load("testdata/home.yaml")
	require.NoError(t, err)
	p, err := intent.New(append(options, intent.WithPacks(packs...))...)
	require.NoError(t, err)
	return p
}

func yamlPack(t testing.TB, source string) *pack.Pack {
	t.Helper()
	p, err := pack.Parse("test.yaml", []byte(source))
	require.NoError(t, err)
	return p
}

func fromYAML(t testing.TB, source string, options ...intent.Option) *intent.Processor {
	t.Helper()
	p, err := intent.New(append(options, intent.WithPacks(yamlPack(t, source)))...)
	require.NoError(t, err)
	return p
}

// sharedEditor is for tests that neither change it nor register anything.
var sharedEditor = sync.OnceValue(func() *intent.Processor {
	p, err := intent.New(intent.WithPacks(pack.Editor()))
	if err != nil {
		panic(err)
	}
	return p
})

func testWorkspace(t testing.TB) *entity.Workspace {
	t.Helper()
	files, err := entity.NewFiles("LICENSE", "api/routes.go", "api/util.go", "cli/util.go", "ui/NavBar.vue", "ui/price_list.css", "notes/road map.md", ".env")
	require.NoError(t, err)
	return &entity.Workspace{Files: files, RecentSymbols: []string{"loadInvoice", "TCPPool", "retry_delay"}}
}

// digest writes a result in one line: "!" if negated, "?" if ambiguous, the
// intent, slot=value for each value that was said or recalled, with "✗" if invalid,
// and (reason: words) for what is unexplained.
func digest(res *intent.Result) string {
	s := res.Intent
	if res.Negated && s != intent.Unknown {
		s = "!" + s
	}
	if res.Metadata.Ambiguous {
		s = "?" + s
	}
	for _, e := range res.Entities {
		if strings.Contains(e.Metadata.ContextHint, "default") {
			continue
		}
		value := e.Normalized
		if date, ok := value.(entity.Date); ok {
			value = date.Start.Format("Mon15:04")
		}
		s += fmt.Sprintf(" %s=%v", e.Slot, value)
		if e.Metadata.ValidationError != "" {
			s += "✗"
		}
	}
	for _, u := range res.Unexplained {
		s += fmt.Sprintf(" (%s: %s)", u.Reason, u.Text)
	}
	return s
}

func classifyText(t testing.TB, p *intent.Processor, text string) *intent.Result {
	t.Helper()
	res, err := p.Classify(t.Context(), intent.Request{Text: text, Now: noon, Workspace: testWorkspace(t)})
	require.NoError(t, err)
	for _, e := range res.Entities {
		if e.Start >= 0 {
			require.Equal(t, text[e.Start:e.End], e.Value)
		}
	}
	return res
}

// understands checks a table of sentences and their digests.
func understands(t *testing.T, p *intent.Processor, table map[string]string) {
	t.Helper()
	for text, want := range table {
		if res := classifyText(t, p, text); digest(res) != want {
			t.Errorf("%q\n got %s\nwant %s\n why %s", text, digest(res), want, res.Metadata.Explanation)
		}
	}
}
