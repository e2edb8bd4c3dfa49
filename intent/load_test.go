//go:build unix

package intent_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/pack"
)

func TestLoadAndPausesChangeNoAnswer(t *testing.T) {
	p, err := intent.New(intent.WithPacks(pack.Copilot()))
	require.NoError(t, err)
	answer := func(text string) (string, error) {
		res, err := p.Classify(t.Context(), intent.Request{Text: text})
		if err != nil {
			return "", err
		}
		return fmt.Sprint(res.Intent, res.Access, res.Confidence, res.Metadata.Explanation), nil
	}
	answers := func() map[string]string {
		all := map[string]string{}
		for _, text := range []string{
			"i'm going to rename that block", "thanks a lot for tidying my list", "show the budget page", "which note has the recipe",
			"draft a packing list", "the intro is stale, rewrite it", "이 페이지 어떻게 지워요", "删除这个页面",
		} {
			all[text], err = answer(text)
			require.NoError(t, err)
		}
		return all
	}
	before := answers()

	// underLoad classifies from 64 goroutines for as long as during runs.
	underLoad := func(mayTimeOut bool, during func()) {
		var over atomic.Bool
		var workers sync.WaitGroup
		defer workers.Wait()
		defer over.Store(true)
		for range 64 {
			workers.Go(func() {
				for more := true; more; more = !over.Load() && !t.Failed() {
					for text, want := range before {
						if got, err := answer(text); err != nil && mayTimeOut {
							assert.ErrorIs(t, err, pattern.ErrTimeout)
						} else if assert.NoError(t, err) {
							assert.Equal(t, want, got, text)
						}
					}
				}
			})
		}
		during()
	}
	underLoad(false, func() { time.Sleep(time.Second) })
	underLoad(true, func() {
		// A process can stop itself, but only another can wake it.
		script := fmt.Sprintf("for pause in 0.4 0.4 1.3; do sleep 0.1; kill -STOP %[1]d; sleep $pause; kill -CONT %[1]d; done", os.Getpid())
		assert.NoError(t, exec.CommandContext(t.Context(), "sh", "-c", script).Run())
	})
	assert.Equal(t, before, answers())
}

func TestARegexThatTimesOutFailsOnlyItsRequest(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: twice, patterns: [{type: regex, value: '^(\w+\s?)*\1x$'}]}]}`)
	_, err := p.Classify(t.Context(), intent.Request{Text: strings.Repeat("a", 60) + "x y"})
	require.ErrorIs(t, err, pattern.ErrTimeout)
	assert.ErrorContains(t, err, "the regex `^(")
	assert.Equal(t, "twice", classifyText(t, p, "abbx").Intent)
}
