package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
)

var screenshot = flag.String("screenshot", "", "a `file` to save a picture of the playground in")

// chromium starts a browser, with a fresh profile, for the length of the test.
func chromium(t *testing.T) context.Context {
	path := testkit.Program(t, "chromium")
	opts := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for name := range strings.FieldsSeq("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		opts = append(opts, chromedp.Flag(name, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 4*patience)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, opts...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	return ctx
}

func TestThePlayground(t *testing.T) {
	ctx, token, dir := chromium(t), strings.Repeat("t", 20), t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "billing"), 0o700))
	for _, name := range []string{"billing/invoice.go", "draft.md"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	s := start(t, map[string]string{tokenVariable: token}, "--workspace", dir, "--pack", "editor", "--pack", packFile(t))
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		require.NoError(t, chromedp.Do(ctx, steps...))
	}
	until := func(expression, want string) {
		t.Helper()
		var got string
		for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(often) {
			var err error
			got, err = chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
			require.NoError(t, err)
			if got == want {
				break
			}
		}
		require.Equal(t, want, got, expression)
	}
	shows := func(selector, want string) {
		t.Helper()
		until(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join('|')`, selector), want)
	}
	enter := func(id, text string) {
		t.Helper()
		until(fmt.Sprintf(`(e => (e.focus(), e.value = '', e === document.activeElement))(document.getElementById(%q))`, id), "true")
		do(chromedp.KeyEvent(text + kb.Enter))
	}

	do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(s.url))
	enter("token", token)
	shows("#unlock", "")

	const markup = `é <img src=x onerror=alert(1)> line 7`
	enter("text", markup)
	shows("#sentence", markup)
	shows("#sentence mark:last-of-type", "7")
	until(`document.querySelectorAll('main img').length`, "0")

	enter("message", "get rid of draft.md")
	enter("message", "yes")
	enter("message", "pull up another file")
	shows("#turns .badge", "needs confirmation|executed|needs slot")

	enter("text", "um, I'd like a peek at invoice dot go, around line forty two")
	shows("#sentence mark", "invoice dot go|forty two")
	shows("#values .value", "billing/invoice.go|42")
	shows("#intent", "navigation.file.open")
	until(`document.querySelector('#candidates .chosen .fill').offsetWidth > 50 && document.querySelector('#why').textContent.length > 20`, "true")
	if *screenshot != "" {
		data, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(*screenshot, data, 0o644))
	}

	do(chromedp.Click(chromedp.CSS("#forget")))
	shows("#turns li", "")

	enter("message", "disarm the alarm")
	enter("message", "4821")
	shows("#turns .badge", "needs slot|executed")
	until(`document.querySelector('#turns').textContent.includes('4821')`, "false")
}
