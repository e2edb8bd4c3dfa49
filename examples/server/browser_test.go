package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
)

// chromium starts a browser, with a fresh profile, for the length of the test.
func chromium(t *testing.T) context.Context {
	path := testkit.Program(t, "chromium")
	opts := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for name := range strings.FieldsSeq("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		opts = append(opts, chromedp.Flag(name, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 8*patience)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, opts...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	return ctx
}

// A page is the browser's tab. Each of its checks waits for what it expects.
type page struct {
	t   *testing.T
	ctx context.Context
}

func open(ctx context.Context, t *testing.T, url string) page {
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(url))
	// The page would go on asking at a port that is no longer its server's.
	t.Cleanup(func() { p.do(chromedp.Navigate("about:blank")) })
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

func (p page) until(expression, want string) {
	p.t.Helper()
	var got string
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(often) {
		var err error
		got, err = chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		require.NoError(p.t, err)
		if got == want {
			break
		}
	}
	require.Equal(p.t, want, got, expression)
}

// visible is the expression for the visible elements of a selector.
func visible(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())`, selector)
}

// textOf joins their texts with "|", and makes every kind of space a plain one.
func textOf(selector string) string {
	return visible(selector) + `.map(e => e.textContent.replace(/\s/g, ' ')).join('|')`
}

func (p page) shows(selector, want string) {
	p.t.Helper()
	p.until(textOf(selector), want)
}

func (p page) mentions(selector, want string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`(text => text.includes(%[2]q) ? %[2]q : text)(%[1]s)`, textOf(selector), want), want)
}

func (p page) click(selector string) {
	p.t.Helper()
	p.until(`(e => (e?.click(), Boolean(e)))(`+visible(selector)+`[0])`, "true")
}

// fill replaces a field's text, as pasting does.
func (p page) fill(id, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`(e => (e.focus(), e.select(), e === document.activeElement && document.execCommand('insertText', false, %q)))(document.getElementById(%q))`, text, id), "true")
}

func (p page) enter(id, text string) {
	p.t.Helper()
	p.fill(id, text)
	p.do(chromedp.KeyEvent(kb.Enter))
}

func (p page) capture(file string) {
	data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(file, data, 0o644))
}
