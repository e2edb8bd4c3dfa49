package web_test

import (
	_ "embed"
	"fmt"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/examples/outliner/internal/web"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
)

func holdBackspaceAndUndo(t *testing.T, in browser) {
	const page = "- one\n- two\n- six\n"
	b := start(t, web.Config{}, map[string]string{"a.md": page}).open(in, "a")
	b.click(".block:last-child .body")
	b.hold("Backspace", 8, 12)
	b.keys("7" + kb.Escape)
	b.saved("a.md", "- one\n- two\n- 7\n")

	b.keys(kb.Enter + kb.Backspace)
	b.hold("Backspace", 8, 12) // deletes the empty block, and nothing of the one before
	b.saved("a.md", "- one\n- two\n")
	b.editing("two")
	b.undo()
	b.shows("#toast", "Undid the deletion in “a”.")
	b.undo()
	b.saved("a.md", page)
	b.click("#redo")
	b.saved("a.md", "- one\n- two\n- 7\n")

	b.shows(".block", "one|two|7")
	b.click("#delete-page")
	b.click("#approve")
	b.shows("#title", "All pages")
	b.click("#undo")
	b.shows(".block", "one|two|7")
}

func copilotMovesAndIsUndone(t *testing.T, in browser) {
	b := start(t, web.Config{}, library,
		calls("move_block", `{"block_id":"passport","page":"Packing"}`), llmtest.Reply{Text: "Moved."},
		calls("delete_block", `{"block_id":"passport"}`), llmtest.Reply{Text: "Deleted."},
	).open(in, "Inbox")
	b.togglePanel()
	b.say("Move the passport block to the packing page")
	b.shows("#approval :is(del, ins)", "- Renew the passport ^passport|- Renew the passport ^passport")
	b.screenshot("move")
	b.click("#approve")
	b.answered("Moved.")
	moved := library["Travel/Packing.md"] + "- Renew the passport ^passport\n"
	b.saved("Travel/Packing.md", moved)
	b.say("Delete that block")
	b.shows("#approval h2", "Delete 1 block of “Travel/Packing”?")
	b.click("#approve")
	b.answered("Deleted.")

	b.click("#undo")
	b.shows(".block", "Rain jacket|Plug adapter|Renew the passport")
	b.click("#undo")
	b.shows(".block", "Renew the passport|Return the drill")
	assert.Equal(t, library, b.Files())
}

func moveByKeys(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "1. wash\n   - twice\n2. dry\n3. fold\n"}).open(in, "a")
	b.click(".body")
	b.keys(kb.ArrowDown+kb.ArrowDown, chromedp.ModifierAlt)
	b.shows(".block:has(p) .body", "dry|fold|twice")
	b.until(`document.querySelector('.block:nth-child(3) textarea')?.value`, "wash")
	b.keys(" up" + kb.Escape + kb.ArrowUp)
	b.keys(kb.ArrowUp, chromedp.ModifierAlt)
	b.saved("a.md", "1. fold\n2. dry\n3. wash up\n   - twice\n")
}

func tabUnderCollapsed(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "- top\n  - inside\n"}).open(in, "a")
	b.click(".bullet")
	b.shows(".block", "top")
	b.keys(kb.Enter + kb.Enter + "before" + kb.Tab)
	b.shows(".block:has(p)", "top|inside")
	b.keys(" and after" + kb.Escape)
	b.saved("a.md", "- top\n  - inside\n  - before and after\n")
}

func typeThroughApproval(t *testing.T, in browser) {
	remove := calls("delete_page", `{"page":"Old ideas"}`)
	a := start(t, web.Config{}, library, remove, llmtest.Reply{Text: "Kept."}, remove, llmtest.Reply{Text: "Deleted."})
	b := a.open(in, "Inbox")
	b.togglePanel()
	b.say("Delete the page of old ideas")
	b.shows("#approval h2", "Delete the page “Old ideas”?")
	b.keys(" and so on")
	b.editing(" and so on")
	b.click("#refuse")
	b.answered("Kept.")
	b.shows(".reason", "You refused this change.")

	b.eval(`document.activeElement.select()`)
	a.slow.Lock()
	release := sync.OnceFunc(a.slow.Unlock)
	defer release()
	b.say("Delete it after all")
	b.click(".block:last-child .body")
	b.keys(" to")
	release()
	b.shows("#approval h2", "Delete the page “Old ideas”?")
	b.keys(" the neighbour")
	b.click("#approve")
	b.answered("Deleted.")
	b.keys(" today" + kb.Escape)
	b.saved("Inbox.md", "- Renew the passport ^passport\n- Return the drill to the neighbour today\n")
}

func typeWhileServerIsDown(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "- one\n- last\n"}).open(in, "a")
	b.click(".body")
	b.keys("!" + kb.Escape) // an edited block has another id after the restart
	b.shows(".block", "one!|last")
	b.stop()
	b.keys(kb.Enter + "?" + kb.Enter + "two" + kb.Enter + kb.Tab + "three")
	b.until(`document.querySelector('#offline').hidden`, "false")
	b.screenshot("offline")
	b.restart()
	b.saved("a.md", "- one!?\n- two\n  - three\n- last\n")
	b.keys(" too" + kb.Escape)
	b.shows(".block", "one!?|two|three too|last")

	b.stop()
	b.keys(kb.Enter + "!" + kb.Enter + "four" + kb.Enter + "five")
	b.eval(`BeforeUnloadEvent.prototype.preventDefault = () => {}`) // the user agrees to leave
	b.run(chromedp.Navigate("about:blank"))
	b.restart()
	b.run(chromedp.Navigate(b.url + "/?again#/a"))
	b.saved("a.md", "- one!?\n- two\n  - three too!\n  - four\n  - five\n- last\n")
	b.shows(".block", "one!?|two|three too!|four|five|last")
}

//go:embed testdata/drafts-v1.json
var version1Drafts string

func version1DraftsAreSaved(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "- one ^a\n- last\n"}).open(in, "")
	b.eval(fmt.Sprintf(`localStorage.setItem('outliner.v1.drafts', %q)`, version1Drafts))
	b.run(chromedp.Reload())
	b.saved("a.md", "- one more ^a\n- two\n- last\n")
}

func pasteLists(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "- Buy\n- End\n"}).open(in, "a")
	b.click(".body")
	b.paste("* leeks\r\n  * two\r\n* salt\r\n")
	b.keys("oil" + kb.Enter)
	b.paste("1. chop\n2. boil\n   - gently")
	b.until(`document.querySelector('.block:nth-child(9) textarea') === document.activeElement`, "true")
	b.keys("serve" + kb.Escape)
	b.saved("a.md", "- Buy\n- leeks\n  - two\n- salt\n- oil\n1. chop\n2. boil\n   - gently\n3. serve\n- End\n")
	b.shows(".body", "Buy|leeks|two|salt|oil|chop|boil|gently|serve|End")
}

func refusedTextStaysOnItsPage(t *testing.T, in browser) {
	b := start(t, web.Config{}, map[string]string{"a.md": "- one ^a\n", "b.md": "- other\n"}).open(in, "a")
	b.click(".body")
	b.keys(" mine")
	b.Write("a.md", "- one theirs ^a\n")
	b.click(`#pages a[href="#/b"]`)
	b.shows(".block", "other")
	b.shows("#refusals a", "Some text in “a” is not saved yet")
	b.click("#refusals a")
	b.until(`document.querySelector('.block textarea')?.value`, "one mine")
}

var namesakes = map[string]string{
	"Home/Plan.md": "- Paint\n  - In the end the hall needs a second coat\n",
	"Work/Plan.md": "- Hire\n",
	"Index.md":     "- [[Plan]]\n- [[Work/Plan|at work]]\n",
}

func chooseAndRename(t *testing.T, in browser) {
	b := start(t, web.Config{}, namesakes).open(in, "Index")
	b.click(".block a")
	b.shows("#index small", "Home · 2 blocks|Work · 1 block")
	b.screenshot("choice")
	b.click("#index a:last-child")
	b.shows(".block", "Hire")

	b.click("#rename-page")
	b.keys("Staff")
	b.screenshot("rename")
	b.keys(kb.Enter)
	b.shows("#title", "Staff")
	b.saved("Index.md", "- [[Plan]]\n- [[Work/Staff|at work]]\n")
	b.undo()
	b.shows("#title", "Plan")
	assert.Equal(t, namesakes, b.Files())
}

func searchAndCreate(t *testing.T, in browser) {
	b := start(t, web.Config{}, namesakes).open(in, "Home/Plan")
	b.click(".bullet")
	b.click("#filter")
	b.keys("SECOND")
	b.shows(".hit > *", "…needs a second coat|Home/Plan")
	b.screenshot("search")
	b.keys(kb.Enter)
	b.shows(".block[aria-selected=true]", "In the end the hall needs a second coat")

	b.keys("plan" + kb.Enter)
	b.shows("#index strong", "Plan|Plan")
	b.keys("Soup" + kb.Enter + "lee")
	b.until(`document.activeElement.matches('.block textarea')`, "true")
	b.keys("ks" + kb.Escape)
	b.saved("Soup.md", "- leeks\n")
}

func modelFails(t *testing.T, in browser) {
	down := llmtest.Reply{Err: &llm.Error{Kind: llm.KindNetwork, Message: "dial tcp: connection refused"}}
	b := start(t, web.Config{}, library, down, down, down, llmtest.Reply{Text: "Two tasks."}).open(in, "Inbox")
	b.togglePanel()
	b.say("What is on this page?")
	b.shows(".exchange[aria-busy=false] :is(.failure p, .stopped)", "The model could not be reached. Check that it is running, and its address.")
	b.editing("What is on this page?")
	b.screenshot("failure")
	b.click(".brand")
	b.shows("#title", "All pages")
	b.click(".failure button")
	b.answered("Two tasks.")
	b.shows(".question, .failure", "What is on this page?")
	b.until(`document.querySelector('#message').value`, "")
	assert.Contains(t, b.model.Requests()[3].Messages[0].Text, "Inbox", "“this page” is still the one that was meant")
}

func (b *tab) undo() { b.keys("z", chromedp.ModifierCtrl) }

// editing waits until the focus is in a field with this text.
func (b *tab) editing(text string) {
	b.t.Helper()
	b.until(`document.activeElement.value`, text)
}

// hold presses a key, and lets it repeat.
func (b *tab) hold(key string, code int64, repeats int) {
	event := input.DispatchKeyEventParams{Type: "rawKeyDown", Key: key, Code: key, WindowsVirtualKeyCode: code}
	for range repeats + 1 {
		b.dispatch(event)
		event.AutoRepeat = new(true)
	}
	b.dispatch(input.DispatchKeyEventParams{Type: "keyUp", Key: key, Code: key, WindowsVirtualKeyCode: code})
}

func (b *tab) paste(text string) {
	b.eval(fmt.Sprintf(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData('text/plain', %q);
		document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, cancelable: true}));
	})()`, text))
}
