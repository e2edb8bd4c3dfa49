package web_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
)

var screenshots = flag.String("screenshots", "", "a `folder` to save the browser tests' screenshots in")

const patience = time.Minute

type browser struct{ ctx context.Context }

// chromium starts a browser for the length of the test.
func chromium(t *testing.T) browser {
	path := testkit.Program(t, "chromium")
	// The profile is a fresh folder, which chromedp makes and removes.
	opts := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync", "disable-dev-shm-usage",
	} {
		opts = append(opts, chromedp.Flag(name, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), opts...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	require.NoError(t, chromedp.Do(ctx))
	return browser{ctx}
}

// A tab shows an app, and fails the test if a script throws or the content policy has to step in.
type tab struct {
	*app
	ctx context.Context
}

func (a *app) open(in browser, place string) *tab {
	ctx, closeTab := chromedp.NewContext(in.ctx)
	require.NoError(a.t, chromedp.Do(ctx))
	console := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range console {
			if err == nil {
				assert.NotEqual(a.t, chromedp.ConsoleException, m.Type, m.Text)
				assert.NotContains(a.t, m.Text, "Content Security Policy")
			}
		}
	})
	a.t.Cleanup(func() { closeTab(); listening.Wait() })
	b := &tab{a, ctx}
	b.run(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(a.url+"/#/"+place))
	b.loaded()
	return b
}

func (b *tab) run(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) eval(expression string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b.t, err)
	return value
}

// await waits until get returns want.
func (b *tab) await(want string, get func() string) {
	b.t.Helper()
	got := get()
	for deadline := time.Now().Add(patience); got != want && time.Now().Before(deadline); got = get() {
		time.Sleep(30 * time.Millisecond)
	}
	require.Equal(b.t, want, got, "the page reads:\n%s", b.eval("document.body.innerText"))
}

func (b *tab) until(expression, want string) {
	b.t.Helper()
	b.await(want, func() string { return b.eval(expression) })
}

// shows waits until the visible elements that a selector finds have these texts, with "|" between them.
func (b *tab) shows(selector, want string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim()).join('|')`, selector), want)
}

func (b *tab) saved(file, want string) {
	b.t.Helper()
	b.await(want, func() string {
		text, _ := os.ReadFile(filepath.Join(b.Dir, file))
		return string(text)
	})
}

func (b *tab) loaded() {
	b.t.Helper()
	b.until(`document.title.includes('·') && !document.querySelector('#setup[hidden] + #welcome[hidden]')`, "true")
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.run(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) keys(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	for i, part := range strings.Split(keys, kb.Enter) {
		if i > 0 { // chromedp would type a line break even if the page prevents it, which no keyboard does
			b.enter(input.DispatchKeyEventParams{Type: "keyDown", Text: "\r"})
			b.enter(input.DispatchKeyEventParams{Type: "keyUp"})
		}
		b.run(chromedp.KeyEvent(part, chromedp.KeyModifiers(modifiers...)))
	}
}

// say sends a message. It enters the text in one piece, since each key costs the browser a frame.
func (b *tab) say(message string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: message})
	require.NoError(b.t, err)
	b.keys(kb.Enter)
}

// enter sends one event of the Enter key.
func (b *tab) enter(event input.DispatchKeyEventParams) {
	event.Key, event.Code, event.WindowsVirtualKeyCode = "Enter", "Enter", 13
	b.dispatch(event)
}

func (b *tab) dispatch(event input.DispatchKeyEventParams) {
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event)
	require.NoError(b.t, err)
}

func (b *tab) togglePanel() { b.keys("K", chromedp.ModifierCtrl, chromedp.ModifierShift) }

// answered waits for the end of the run, whose answer should be the given one.
func (b *tab) answered(answer string) {
	b.t.Helper()
	b.shows(`.exchange[aria-busy=false]:last-child > .answer`, answer)
}

func (b *tab) screenshot(name string) {
	if *screenshots == "" {
		return
	}
	b.eval(`document.getAnimations().forEach(a => a.cancel())`)
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	require.NoError(b.t, err)
	require.NoError(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), data, 0o644))
}
