package release_test

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, name string) string {
	data, err := fs.ReadFile(project, name)
	require.NoError(t, err)
	return string(data)
}

func docs(t *testing.T) []string {
	if _, err := fs.Stat(project, "intent/adapter"); err != nil {
		t.Skip("a module's zip lacks the nested modules")
	}
	names := filesLike(t, func(name string) bool {
		return name == "README.md" || name == "CHANGELOG.md" || path.Dir(name) == "docs" && path.Ext(name) == ".md"
	})
	require.NotEmpty(t, names)
	return names
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestGoSnippetsComeFromExamples(t *testing.T) {
	var examples strings.Builder
	for _, name := range filesLike(t, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		if source := read(t, name); strings.Contains(source, "\nfunc Example") {
			examples.WriteString(squeeze(source))
		}
	}
	for _, name := range docs(t) {
		for _, snippet := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, name), -1) {
			if !strings.Contains(examples.String(), squeeze(snippet[1])) {
				t.Errorf("%s: no Example has this snippet:\n%s", name, snippet[1])
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, name := range docs(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):]+)\)`).FindAllStringSubmatch(code.ReplaceAllString(read(t, name), ""), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := path.Join(path.Dir(name), file)
			if file == "" {
				target = name
			}
			_, err := fs.Stat(project, target)
			if assert.NoError(t, err, "%s links to %s", name, link[1]) && anchor != "" {
				assert.Contains(t, anchors(read(t, target)), anchor, "%s links to %s", name, link[1])
			}
		}
	}
}

func anchors(markdown string) (list []string) {
	punctuation := regexp.MustCompile(`[^\p{L}\p{N} _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(markdown, -1) {
		list = append(list, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return list
}
