package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/pretrained"
	"github.com/intently/intently/internal/review"
	"github.com/intently/intently/internal/testkit"
	"github.com/intently/intently/pack"
)

// talk prints a conversation as a terminal shows it.
func talk(sentences ...string) {
	p, err := newAssistant()
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range sentences {
		fmt.Printf("> %s\n%s\n", text, answer(p, text))
	}
}

func read(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// blocks returns the tutorial's code blocks of one language that start with prefix.
func blocks(t *testing.T, language, prefix string) (found []string) {
	fenced := regexp.MustCompile("(?s)```" + language + "\n(" + prefix + ".*?)```")
	for _, match := range fenced.FindAllStringSubmatch(read(t, "../../docs/tutorial.md"), -1) {
		found = append(found, match[1])
	}
	require.NotEmpty(t, found)
	return found
}

func TestThePackIsTheOneThatIsRun(t *testing.T) {
	assert.Equal(t, []string{read(t, "packs/office.yaml")}, blocks(t, "yaml", ""))
}

func TestTheConversationsAreThoseOfTheExamples(t *testing.T) {
	outputs := strings.ReplaceAll(read(t, "main_test.go")+read(t, "assistant_test.go"), "\t// ", "")
	for _, conversation := range blocks(t, "text", "> ") {
		assert.Contains(t, outputs, "Output:\n"+conversation+"}")
	}
}

// This downloads, so it is only compiled. The test below runs it with the cached model.
func Example_model() {
	logger := slog.Default()
	model, err := pretrained.Download(context.Background(), "sentence-transformers/all-MiniLM-L6-v2", pretrained.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := newAssistant(intent.WithLogger(logger), intent.WithModel(model))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer(p, "what's cooking"))
}

func TestTheModelFindsParaphrases(t *testing.T) {
	p, err := newAssistant(intent.WithModel(testkit.Model(t)))
	require.NoError(t, err)
	assert.Equal(t, "Lentil soup.", answer(p, "what's cooking"))
	assert.Equal(t, "Lentil soup.", answer(p, "what food is there"))
	assert.Equal(t, "Sorry, I didn't understand.", answer(p, "water the plants"))
}

func TestAReviewTeachesAWording(t *testing.T) {
	var logged bytes.Buffer
	synctest.Test(t, func(t *testing.T) { // which waits for the goroutine that logs
		p, err := newAssistant(intent.WithLogger(slog.New(slog.NewJSONHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug}))))
		require.NoError(t, err)
		require.Equal(t, "Call Tomas Berg?", answer(p, "buzz Tom"))
		answer(p, "yes")
		synctest.Wait()
	})

	packs, err := pack.Load("packs")
	require.NoError(t, err)
	r, err := review.New(t.Context(), packs)
	require.NoError(t, err)
	require.NoError(t, r.ReadLog(&logged))
	groups, err := r.Groups(t.Context())
	require.NoError(t, err)
	require.Len(t, groups, 1)
	book := review.Notebook{Pack: filepath.Join(t.TempDir(), "reviewed.yaml")}
	require.NoError(t, book.Accept(r, groups...))

	reviewed, err := pack.Load(book.Pack)
	require.NoError(t, err)
	p, err := newAssistant(intent.WithPacks(reviewed...))
	require.NoError(t, err)
	assert.Equal(t, "Dialling Noor Haddad.", answer(p, "buzz Noor"))
}
