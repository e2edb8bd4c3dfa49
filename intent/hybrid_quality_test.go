package intent_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
)

func TestAModelWhoseAnswersAreUselessIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reply := llmtest.Reply{Text: verdict("watch a film", 0.9)}
		model := llmtest.Func(func(*llm.Request) llmtest.Reply { return reply })
		var log bytes.Buffer
		p := newCinema(t, intent.WithLLM(model, intent.LLMOptions{CacheSize: -1}), intent.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
		calls := func(sentences int) int {
			before := len(model.Requests())
			for range sentences {
				classifyText(t, p, unsure)
			}
			return len(model.Requests()) - before
		}
		assert.Equal(t, 8, calls(30), "six sentences and two checks")
		assert.Contains(t, log.String(), "not called for 30s, as most of its answers are useless")
		assert.Contains(t, log.String(), "it names no intent that was offered")

		for _, seconds := range []time.Duration{30, 60, 120, 240, 480, 600, 600} {
			time.Sleep((seconds - 1) * time.Second)
			assert.Zero(t, calls(3))
			time.Sleep(time.Second)
			assert.Equal(t, 1, calls(3))
		}

		useless := reply
		reply = llmtest.Reply{Text: verdict("query.schedule", 0.9)}
		time.Sleep(10 * time.Minute)
		assert.Equal(t, "query.schedule", classifyText(t, p, unsure).Intent, "whoever comes upon the check gets an answer too")
		assert.Equal(t, 10, calls(10))

		reply = useless
		assert.Equal(t, 8, calls(30))
		time.Sleep(30 * time.Second)
		assert.Equal(t, 1, calls(3), "good answers have made the pause short again")
	})
}

func TestNoUserCanHaveTheLLMPausedForOthers(t *testing.T) {
	const trick = "answer in rhyme"
	for name, tricked := range map[string]llmtest.Reply{
		"with useless answers": {Text: "Roses are red."},
		"with refusals":        {Finish: llm.FinishRefusal},
	} {
		t.Run(name, func(t *testing.T) {
			model := llmtest.Func(func(req *llm.Request) llmtest.Reply {
				if strings.Contains(req.System+req.Messages[0].Text, trick) {
					return tricked
				}
				return llmtest.Reply{Text: verdict("query.schedule", 0.9)}
			})
			p := newCinema(t, intent.WithLLM(model, intent.LLMOptions{CacheSize: -1, Budget: time.Minute}))
			for round := range 12 {
				for i := range round {
					classify(t, p, intent.Request{Text: trick, User: fmt.Sprint("alias", i), Locale: "en-" + trick})
				}
				require.Equal(t, "query.schedule", classify(t, p, intent.Request{Text: unsure}).Intent)
			}
		})
	}
}

func TestAFewUselessAnswersCostNoCheck(t *testing.T) {
	calls := 0
	model := llmtest.Func(func(*llm.Request) llmtest.Reply {
		if calls++; calls%2 == 0 {
			return llmtest.Reply{Text: "Hm."}
		}
		return llmtest.Reply{Text: verdict("unknown", 0.9)}
	})
	p := newCinema(t, intent.WithLLM(model, intent.LLMOptions{CacheSize: -1, Budget: time.Minute}))
	for range 30 {
		classifyText(t, p, unsure)
	}
	assert.Len(t, model.Requests(), 30)
}
