package intenttest_test

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/intenttest"
)

func written(t *testing.T, r *intenttest.Report, rows int) (text, page string) {
	t.Helper()
	var a, b strings.Builder
	require.NoError(t, r.WriteText(&a, rows))
	require.NoError(t, r.WriteHTML(&b))
	return a.String(), b.String()
}

func TestReportsShowEveryPart(t *testing.T) {
	text, page := written(t, mixedReport(t), 2)
	for _, want := range []string{`accuracy +50.0%`, `slot F1 +57.1%`, `rejected +50.0% +of 2`, `Intents, worst first \(2 of 4\)`,
		`2 +lights.on +taken for timer.set`, `0.5 +3 +3 +1 +1 +50.0%`, `Misses, worst first \(2 of 5\)`} {
		assert.Regexp(t, want, text)
	}
	assert.NotContains(t, text, "xylophone")
	for _, want := range []string{`title="lights.on → timer.set">2`, "Wrong intent: 3", "Left unknown: 1", "Wrong slots: 1", "width: 57.1%"} {
		assert.Contains(t, page, want)
	}
	assert.Equal(t, 4, strings.Count(page, "<polyline"))
	assert.NotContains(t, page, "ZgotmplZ")
}

func TestSentencesAndNamesStayText(t *testing.T) {
	const markup = `"><script>alert(1)</script>` + "\x1b[2J"
	text, page := written(t, evaluate(t, home(), expect("kitchen lights on "+markup, markup, map[string]any{markup: markup})), 0)
	assert.NotContains(t, text, "\x1b")
	assert.Contains(t, page, "&lt;script&gt;")
	assert.NotRegexp(t, `<script|<link|src=|url\(|@import|https?:`, page)
}

func TestALargeMatrixIsSquareButSparse(t *testing.T) {
	const n = 1100
	r := &intenttest.Report{Cases: 2 * n}
	for i := range n {
		r.Intents = append(r.Intents, intenttest.Score{Name: fmt.Sprint("i", i), Expected: 2, Found: 2, Right: 1})
		r.Confusions = append(r.Confusions, intenttest.Confusion{Expected: fmt.Sprint("i", i), Got: fmt.Sprint("i", (i+1)%n), Count: 1})
	}
	_, page := written(t, r, 0)
	assert.Less(t, len(page), 1000*n)
	widths, cell := map[int]int{}, regexp.MustCompile(`<td(?: colspan="(\d+)")?`)
	for line := range strings.Lines(page) {
		if !strings.HasPrefix(line, `<tr><th scope="row"`) {
			continue
		}
		width := 0
		for _, m := range cell.FindAllStringSubmatch(line, -1) {
			span, _ := strconv.Atoi(m[1])
			width += max(span, 1)
		}
		widths[width]++
	}
	assert.Equal(t, map[int]int{22: 22, n + 1: n + 1}, widths, "the most confused, and all with unknown")
}

func TestWritingReportsTheWritersError(t *testing.T) {
	reader, w := io.Pipe()
	require.NoError(t, reader.Close())
	r := &intenttest.Report{}
	assert.ErrorIs(t, r.WriteText(w, 0), io.ErrClosedPipe)
	assert.ErrorIs(t, r.WriteHTML(w), io.ErrClosedPipe)
}

func TestThePageSaysWhatWasMeasuredAndWhatIsCut(t *testing.T) {
	r := mixedReport(t)
	r.Packs, r.Files, r.MinConfidence = []string{"home.yaml", "extra"}, []string{"cases.csv"}, new(0.52)
	for i := range 30 {
		r.Confusions = append(r.Confusions, intenttest.Confusion{Expected: fmt.Sprint("i", i), Got: "timer.set", Count: 1})
		r.Intents = append(r.Intents, intenttest.Score{Name: fmt.Sprint("i", i)})
	}
	_, page := written(t, r, 0)
	for _, want := range []string{"<bdi>home.yaml</bdi>, <bdi>extra</bdi>", "cases.csv", "in use: 0.52", "pairs: 12 of 31", "intents: 22 of 34", "The other 14",
		"<td>0.50<td>3<td>3<td>1<td>1<td>50.0%\n" + `<tr class="in-use" aria-current="true"><td>▸ 0.52<td>3<td>3<td>1<td>1<td>50.0%`} {
		assert.Contains(t, page, want)
	}
	assert.NotRegexp(t, `overflow(-x)?: (auto|scroll)`, page)
}
