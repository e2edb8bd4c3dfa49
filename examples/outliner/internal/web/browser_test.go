package web_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/examples/outliner/internal/web"
	"github.com/intently/intently/intent/llm/llmtest"
)

var library = map[string]string{
	"Inbox.md":             "- Renew the passport ^passport\n- Return the drill\n",
	"Old ideas.md":         "- A kiosk for umbrellas\n  - Only where it rains\n- A podcast about ferries\n",
	"Reading list.md":      "# Reading list\n\nWhat is on the night stand.\n\n## Novels\n\n1. *Middlemarch*\n2. *The Leopard*\n\n## Work\n\n- Profiling\n  ```sh\n  go test -cpuprofile cpu.out\n  ```\n",
	"독서 메모.md":             "- 올해 읽은 책\n  - 소설 세 권\n  - 수필 두 권\n",
	"Projects/Garden.md":   "- Beds\n  - Beans\n  - Chillies\n",
	"Projects/Handbook.md": "- [ ] Outline\n- [x] Interviews\n",
	"Travel/Packing.md":    "- Rain jacket\n- Plug adapter\n",
}

func TestInABrowser(t *testing.T) {
	in := chromium(t)
	for name, test := range map[string]func(*testing.T, browser){
		"a page is created by chat":              createByChat,
		"a deletion is refused, then approved":   refuseThenApprove,
		"a run is stopped":                       stopARun,
		"access is granted by hand":              grantByHand,
		"mentions are completed":                 completeMentions,
		"markup stays text":                      markupStaysText,
		"Enter during composition does not send": composition,
		"choices are saved":                      savedChoices,
		"notes work without a provider":          withoutProvider,
		"typing meets an outside edit":           typingConflict,
		"a deletion meets an outside edit":       deletionConflict,
		"a held Backspace stops, and is undone":  holdBackspaceAndUndo,
		"the copilot moves, and is undone":       copilotMovesAndIsUndone,
		"keys move blocks":                       moveByKeys,
		"Tab under a collapsed block":            tabUnderCollapsed,
		"typing goes on through an approval":     typeThroughApproval,
		"typing outlasts the server":             typeWhileServerIsDown,
		"stored drafts are saved":                version1DraftsAreSaved,
		"pasted lists become blocks":             pasteLists,
		"refused text stays on its page":         refusedTextStaysOnItsPage,
		"a page is chosen and renamed":           chooseAndRename,
		"text is found, and a page created":      searchAndCreate,
		"a failed message is tried again":        modelFails,
	} {
		t.Run(name, func(t *testing.T) { test(t, in) })
	}
}

func createByChat(t *testing.T, in browser) {
	b := start(t, web.Config{}, library,
		calls("query_blocks", `{"query":"passport"}`),
		calls("create_page_with_blocks", `{"name":"Travel/Busan in May","blocks":[
			{"text":"**Before leaving**"},
			{"text":"[x] Book the train from Seoul","depth":1},
			{"text":"[ ] ((passport))","depth":1},
			{"text":"[ ] Go through [[Packing]]","depth":1},
			{"text":"**Saturday**"},
			{"text":"Jagalchi fish market (자갈치 시장)","depth":1},
			{"text":"Go early, before the tour buses","depth":2},
			{"text":"Lunch on the upper floor","depth":2},
			{"text":"Gamcheon village","depth":1},
			{"text":"Sunset at Songdo beach","depth":1},
			{"text":"**Sunday**"},
			{"text":"Haedong Yonggungsa temple","depth":1},
			{"text":"Coastal walk to Haeundae","depth":1},
			{"text":"Train home at 18:40","depth":1}]}`),
		llmtest.Reply{Text: "I made [[Busan in May]], with:\n\n- a **checklist**, linked to the passport task in your inbox\n- a plan for each day"},
		calls("delete_page", `{"page":"Inbox"}`),
		llmtest.Reply{Text: "Two tasks are open: the passport and the packing."},
	).open(in, "")
	b.screenshot("index")
	b.togglePanel()
	b.screenshot("welcome")
	b.say("Create a page for a weekend in Busan, with a checklist")
	b.shows("#pages [aria-current]", "Busan in May")
	b.shows("#outline .block:nth-child(3)", "Renew the passport")
	b.shows(".answer strong", "checklist")
	b.shows(".step[data-state=done] code", "query_blocks|create_page_with_blocks")
	b.shows(".intent .access", "read and add")
	assert.Contains(t, b.eval(`document.querySelector('.intent').textContent`), "Content creation")
	assert.Contains(t, b.Files()["Travel/Busan in May.md"], "- **Saturday**\n  - Jagalchi")
	b.until(`document.querySelector('#stop').hidden`, "true")

	b.say("What is still open on this page?")
	b.answered("Two tasks are open: the passport and the packing.")
	b.shows(".step[data-state=failed] code", "delete_page")
	b.shows(".reason", "Not allowed: your message asked only to read.")
	b.screenshot("outliner")
}

func refuseThenApprove(t *testing.T, in browser) {
	remove := calls("delete_page", `{"page":"Old ideas"}`)
	b := start(t, web.Config{}, library, remove, llmtest.Reply{Text: "Kept."}, remove, llmtest.Reply{Text: "Deleted."}).open(in, "Old%20ideas")
	b.togglePanel()
	b.say("Delete this page")
	b.shows("#approval del", "- A kiosk for umbrellas|- Only where it rains|- A podcast about ferries")
	b.screenshot("approval")
	b.keys(kb.Enter) // the focus is on Refuse
	b.answered("Kept.")
	assert.Equal(t, library, b.Files())

	b.say("Delete it after all")
	b.shows("#approval h2", "Delete the page “Old ideas”?")
	b.keys(kb.Tab + kb.Enter)
	b.answered("Deleted.")
	b.shows("#title", "All pages")
	b.shows("#pages a[href*=Old]", "")
	assert.Equal(t, library["Old ideas.md"], b.Files()["trash:Old ideas.md"])
	assert.NotContains(t, b.Files(), "Old ideas.md")
}

func stopARun(t *testing.T, in browser) {
	hang := llmtest.Reply{Text: "So **far** so", Hang: true}
	b := start(t, web.Config{}, library, hang, hang, llmtest.Reply{Text: "Again."}, llmtest.Reply{Text: "Afresh."}).open(in, "")
	b.togglePanel()
	b.say("Summarise my notes")
	b.shows(".exchange[aria-busy=true] .answer strong", "far")
	b.click("#stop")
	b.shows(".stopped", "Stopped")
	b.say("Summarise them briefly")
	b.shows(".answer", "So far so|So far so")
	b.keys(kb.Escape)
	b.shows(".stopped", "Stopped|Stopped")
	b.keys("hello" + kb.Enter) // it could not start if the server were still in a run
	b.answered("Again.")

	b.click("#clear")
	b.shows(".exchange", "")
	b.keys("hello" + kb.Enter)
	b.answered("Afresh.")
	assert.Len(t, b.model.Requests()[3].Messages, 1)
}

func grantByHand(t *testing.T, in browser) {
	add := calls("insert_block_below_current", `{"text":"Photos first"}`)
	b := start(t, web.Config{}, library, add, llmtest.Reply{Text: "May I?"}, add, llmtest.Reply{Text: "Added."}).open(in, "Inbox?passport")
	b.togglePanel()
	b.say("What does this need?")
	b.answered("May I?")
	assert.Equal(t, library, b.Files())
	b.screenshot("needs")
	b.click(".needs button")
	b.shows(".block", "Renew the passport|Photos first|Return the drill")
}

func completeMentions(t *testing.T, in browser) {
	b := start(t, web.Config{}, library, llmtest.Reply{Text: "Compared."}).open(in, "Reading%20list")
	b.togglePanel()
	b.keys("Compare @proj")
	b.shows("#mentions span", "Garden|Handbook")
	b.screenshot("mentions")
	b.keys(kb.ArrowDown + kb.Enter + "with @:renew")
	b.shows("#mentions span", "Renew the passport")
	b.keys(kb.Tab)
	b.until(`document.querySelector('#message').value`, "Compare @Projects/Handbook with @:passport ")
	b.keys(kb.Enter)
	b.answered("Compared.")
	sent := b.model.Requests()[0].Messages[0].Text
	assert.Contains(t, sent, "Interviews")
	assert.Contains(t, sent, "Renew the passport")
}

func markupStaysText(t *testing.T, in browser) {
	var fetched atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetched.Add(1) }))
	defer elsewhere.Close()
	const script = `<script>window.ran = 1</script> <img src=x onerror="window.ran = 1">`
	text := script + " ![pixel](" + elsewhere.URL + "/p.png)"
	b := start(t, web.Config{}, map[string]string{"<i>x.md": "- " + text}, llmtest.Reply{Text: text}).open(in, "%3Ci%3Ex")
	b.shows("#title", "<i>x")
	b.shows(".block", script+" image: pixel")
	b.togglePanel()
	b.keys("<b>hello</b>" + kb.Enter)
	b.answered(script + " image: pixel")
	assert.Equal(t, "0 undefined", b.eval(`document.querySelectorAll('body :is(script, i, b, img:not(.brand img))').length + ' ' + window.ran`))
	assert.Zero(t, fetched.Load())
}

func composition(t *testing.T, in browser) {
	b := start(t, web.Config{}, nil, llmtest.Reply{Text: "안녕하세요."}).open(in, "")
	b.togglePanel()
	_, err := chromedp.Call(b.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "안녕", SelectionStart: 2, SelectionEnd: 2})
	require.NoError(t, err)
	b.enter(input.DispatchKeyEventParams{Type: "rawKeyDown"})
	_, err = chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: "안녕"})
	require.NoError(t, err)
	// Safari's order: the composition has ended, and only the key code tells.
	b.eval(`document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229}))`)
	assert.Equal(t, "안녕 0", b.eval(`document.activeElement.value + ' ' + document.querySelectorAll('.exchange').length`))
	b.keys(kb.Enter)
	b.answered("안녕하세요.")
}

func savedChoices(t *testing.T, in browser) {
	b := start(t, web.Config{Providers: []web.Provider{{Name: "other", Label: "Other"}}}, nil, llmtest.Reply{}).open(in, "")
	b.togglePanel()
	b.keys(kb.Tab + kb.ArrowDown + kb.Tab + "larger")
	b.run(chromedp.DragAndDropXY(860, 400, 780, 400))
	b.run(chromedp.Focus(chromedp.CSS("#resize")))
	b.until(`document.querySelector('#copilot').offsetWidth`, "500")
	b.keys(kb.ArrowLeft)
	b.run(chromedp.Reload())
	b.until(`['provider', 'model'].map(id => document.getElementById(id).value) + ',' + document.querySelector('#copilot').offsetWidth`, "scripted,larger,524")
	b.togglePanel()
	b.shows("#copilot h2", "")
}

func withoutProvider(t *testing.T, in browser) {
	b := start(t, web.Config{Setup: []web.Setup{{Label: "Ollama", How: "OLLAMA_MODEL=…"}}}, nil).open(in, "")
	b.click("#toggle")
	b.shows("#setup code", "OLLAMA_MODEL=…")
	b.screenshot("setup")

	b.click("#filter")
	b.keys("Soup" + kb.Enter)
	b.shows("#title", "Soup")
	b.click("#add-block")
	b.keys("Buy" + kb.Enter + kb.Tab + "[ ] leeks" + kb.Enter + "Cook")
	b.keys(kb.Tab, chromedp.ModifierShift)
	b.keys(kb.Enter + "x" + kb.Backspace + kb.Backspace + " slowly")
	b.click("#title")
	b.saved("Soup.md", "- Buy\n  - [ ] leeks\n- Cook slowly\n")
	b.shows(".block", "Buy|leeks|Cook slowly")
	b.click(".block input")
	b.saved("Soup.md", "- Buy\n  - [x] leeks\n- Cook slowly\n")

	b.keys(kb.Escape)
	b.run(chromedp.Focus(chromedp.CSS(".block")))
	b.keys(kb.ArrowLeft)
	b.shows(".block", "Buy|Cook slowly")
	b.keys(kb.Delete)
	b.shows("#approval h2", "Delete this block and the 1 under it?")
	b.click("#approve")
	b.saved("Soup.md", "- Cook slowly\n")

	b.Write("Soup.md", "- Written elsewhere\n")
	b.shows(".block", "Written elsewhere")
	b.click("#delete-page")
	b.click("#approve")
	b.shows("#pages a", "")
	assert.Equal(t, map[string]string{"trash:Soup.md": "- Written elsewhere\n"}, b.Files())
}

func typingConflict(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "- one ^a\n"}).open(in, "a")
	b.click(".body")
	b.keys(" mine")
	b.Write("a.md", "- one theirs ^a\n- two\n")
	b.shows(".block:last-child", "two")
	b.click("#title")
	b.until(`document.querySelector('#toast').textContent.includes('changed elsewhere')`, "true")
	assert.Equal(t, "one mine", b.eval(`document.querySelector('.block textarea').value`), "the typing is not lost")
	b.click(".block textarea")
	b.keys(kb.Escape)
	b.shows(".block", "one theirs|two")
	assert.Equal(t, "- one theirs ^a\n- two\n", b.Files()["a.md"])
}

func deletionConflict(t *testing.T, in browser) {
	const theirs = "- one ^a\n  - two\n  - three\n"
	b := start(t, web.Config{}, map[string]string{"a.md": "- one ^a\n  - two\n"}).open(in, "a")
	b.shows(".block", "one|two")
	b.run(chromedp.Focus(chromedp.CSS(".block")))
	b.keys(kb.Delete)
	b.shows("#approval h2", "Delete this block and the 1 under it?")
	b.Write("a.md", theirs)
	b.shows(".block", "one|two|three")
	b.click("#approve")
	b.until(`document.querySelector('#toast').textContent.includes('nothing was deleted')`, "true")
	assert.Equal(t, theirs, b.Files()["a.md"])
}
