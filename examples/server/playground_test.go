package main

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var screenshot = flag.String("screenshot", "", "a `file` to save a picture of the playground in")

const kitchen = `
id: kitchen
intents:
  - id: timer.start
    description: Start a timer
    patterns:
      - type: template
        value: "(set|start|begin|run|put on|give me|count down|kick off) [a|the|my|another|one more] [kitchen|cooking|egg] timer [for|of|that runs for] {length}"
    examples: ["count down [ten minutes](length)", "I need a [five minute](length) timer"]
    slots: [{name: length, type: Duration, required: true, prompt: "For how long?"}]
  - id: coffee.brew
    description: Brew coffee
    confirmationRequired: true
    patterns: [{type: template, value: "(brew|make) [me] [a|an|some] {drink} [{when}]"}, {type: template, value: "(brew|make) [me] [a] coffee"}]
    examples: ["get an [espresso](drink) going", "fix me a [latte](drink)"]
    slots: [{name: drink, required: true, prompt: "Which kind?"}, {name: when, type: Date}]
  - id: oven.preheat
    description: Preheat the oven
    patterns: [{type: template, value: "(preheat|heat) the oven to {degrees} [degrees]"}]
    examples: ["warm the oven up to [180](degrees)"]
    slots: [{name: degrees, type: Number, required: true, validationRule: 50..250}]
  - id: recipe.next
    description: Read the next step
    states: [cooking]
    patterns: [{type: template, value: next step}]
    examples: ["what do I do now", "<img src=x> carry on"]
entities:
  - {name: drink, values: [espresso, latte, cappuccino]}
`

// TestThePlayground shares one browser, since starting it takes longest.
func TestThePlayground(t *testing.T) {
	browser := chromium(t)
	save := func(t *testing.T, file, content string) string {
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		return file
	}
	inKitchen := func(t *testing.T, args ...string) (p page, file string) {
		file = save(t, filepath.Join(t.TempDir(), "kitchen.yaml"), kitchen)
		p = open(browser, t, start(t, nil, append(args, "--pack", file)...).url)
		p.shows("#packs", "kitchen · 4 intents")
		return p, file
	}

	t.Run("takes a token, a sentence and turns", func(t *testing.T) {
		token, dir := strings.Repeat("t", 20), t.TempDir()
		require.NoError(t, os.Mkdir(filepath.Join(dir, "billing"), 0o700))
		save(t, filepath.Join(dir, "billing", "invoice.go"), "")
		save(t, filepath.Join(dir, "draft.md"), "")
		p := open(browser, t, start(t, map[string]string{tokenVariable: token}, "--workspace", dir, "--pack", "editor", "--pack", packFile(t)).url)
		p.enter("token", "wrong")
		p.mentions("#stale", "missing or wrong")
		p.enter("token", token)
		p.shows("#unlock, #stale", "")
		p.until(visible("#intents summary")+`.length > 40 && document.querySelector('#packs').textContent.endsWith(`+visible("#intents summary")+`.length + ' intents')`, "true")

		const markup = `é <img src=x onerror=alert(1)> line 7`
		p.enter("text", markup)
		p.shows("#sentence", markup)
		p.shows("#sentence mark:last-of-type", "7")
		p.until(`document.querySelectorAll('main img').length`, "0")

		p.enter("message", "get rid of draft.md")
		p.enter("message", "yes")
		p.enter("message", "pull up another file")
		p.shows("#turns .badge", "needs confirmation|executed|needs slot")

		p.enter("text", "um, I'd like a peek at invoice dot go, around line forty two")
		p.shows("#sentence mark[class^=tint]", "invoice dot go|forty two")
		p.shows(".values .value", "billing/invoice.go|42")
		p.shows(".intent", "navigation.file.open")
		p.until(`document.querySelector('.chosen .fill').offsetWidth > 50 && document.querySelector('.why').textContent.length > 20`, "true")

		p.do(chromedp.Click(chromedp.CSS("#forget")))
		p.shows("#turns li", "")

		p.enter("message", "disarm the alarm")
		p.enter("message", "4821")
		p.shows("#turns .badge", "needs slot|executed")
		p.until(`document.querySelector('#turns').textContent.includes('4821')`, "false")
	})

	t.Run("lists and searches what can be said", func(t *testing.T) {
		p, _ := inKitchen(t)
		p.shows("#intents .id", "timer.start|coffee.brew|oven.preheat|recipe.next")
		for search, want := range map[string]string{"WARM oven": "oven.preheat", "cappuccino": "coffee.brew", "read step": "recipe.next"} {
			p.fill("search", search)
			p.shows("#intents .id", want)
		}
		p.fill("search", "zebra")
		p.shows("#found, #intents .id", "0 of 4")

		p.fill("search", "carry")
		p.click("#intents summary")
		p.shows(".examples button", "what do I do now|<img src=x> carry on")

		p.fill("search", "brew")
		p.click("#intents summary")
		p.shows("#intents .description, .slots span", "Brew coffee|drink|drink · required · espresso, latte, cappuccino|when|Date")
		p.click(".examples button")
		p.shows("#sentence, .intent", "get an espresso going|coffee.brew")
	})

	t.Run("follows the pack's file with nobody touching the page", func(t *testing.T) {
		p, file := inKitchen(t, "--reload", "100ms")
		p.enter("text", "heat the oven to 200")
		p.shows(".intent", "oven.preheat")

		save(t, file, strings.Replace(kitchen, "description: Brew", "descripton: Brew", 1))
		p.mentions("#stale", "kitchen.yaml:12")
		p.shows(".intent", "oven.preheat")

		save(t, file, strings.Replace(kitchen, "oven.preheat", "oven.warm", 1))
		p.shows("#stale", "")
		p.shows(".intent", "oven.warm")
		p.mentions("#intents .id", "oven.warm")

		require.NoError(t, os.Remove(file))
		p.mentions("#stale", "kitchen.yaml")
		save(t, file, kitchen)
		p.shows("#stale, .intent", "oven.preheat")
	})

	t.Run("shows each request and each word's part", func(t *testing.T) {
		p, _ := inKitchen(t, "--max-requests", "10")
		p.enter("message", "heat the oven to 220 and make me a coffee")
		p.enter("message", "a latte")
		p.enter("message", "yes")
		p.shows("#turns .badge", "executed|needs slot|needs confirmation|executed")

		p.enter("text", "Good morning! Heat the oven to 200 at noon, then set a timer for 90 minutes")
		p.shows(".intent", "oven.preheat|timer.start")
		p.mentions("mark.aside", "Good morning")
		p.shows("mark[class^=tint]", "200|90 minutes")
		p.shows("mark.unexplained", "at noon")
		p.until(visible("#sentence .number")+`.map(e => e.dataset.number + e.nextSibling.textContent.replace('then ', '').slice(0, 5))`, "1Heat ,2set a")
		p.shows(".request:last-child .why code", "set a timer for {length}")
		p.shows(".request:last-child .values .value", "1 h 30 min")
		if *screenshot != "" {
			p.do(chromedp.EmulateViewport(1280, 1100))
			p.capture(*screenshot)
		}
	})

	t.Run("says why a further request is left out", func(t *testing.T) {
		p, _ := inKitchen(t)
		p.enter("text", "heat the oven to 200 and brew a latte")
		p.mentions("mark.unexplained", "brew a latte")
		p.mentions(".doubts", "--max-requests")
	})

	t.Run("sends the locale, states and values", func(t *testing.T) {
		p, _ := inKitchen(t)
		p.click("#settings summary")
		p.enter("text", "next step")
		p.shows(".intent", "unknown")
		p.fill("states", "idle, cooking")
		p.shows(".intent", "recipe.next")

		p.enter("text", "brew a latte 4/5/2040")
		p.shows(".value", "latte|Apr 5, 2040")
		p.fill("locale", "en-GB")
		p.shows(".value", "latte|May 4, 2040")

		p.fill("values", "drinks: mocha")
		p.mentions("#error", "Line 1 of the values")
		p.fill("values", "drink: mocha, flat white")
		p.enter("text", "brew a Flat White")
		p.shows("#error, .value", "flat white")
		p.enter("message", "brew a mocha")
		p.enter("message", "yes")
		p.shows("#turns .call", "coffee.brew drink = mocha")
	})

	t.Run("words times, and wraps no value on a phone", func(t *testing.T) {
		p, _ := inKitchen(t)
		p.do(chromedp.EmulateViewport(320, 1900))
		p.enter("text", "brew a latte on 2 June 2040 from 2 to 4pm")
		p.shows(".value", "latte|Jun 2, 2040, 2:00 – 4:00 PM")
		p.enter("text", "brew a cappuccino on 2 June 2040 at half past three")
		p.shows(".value", "cappuccino|Jun 2, 2040, 3:30 PM")
		// The long note that says what is wrong competes with the value for room.
		p.enter("text", "heat the oven to 123456789 degrees")
		p.mentions(".values .note", "250")
		p.until(visible(".value")+`.map(e => { const r = new Range(); r.selectNodeContents(e); return r.getClientRects().length })`, "1")
		p.click("#intents summary")
		p.mentions("#intents code", "timer")
		p.until(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`, "true")
	})

	t.Run("shows that it waits, and keeps a message that failed", func(t *testing.T) {
		s := start(t, nil, "--pack", packFile(t))
		target, err := url.Parse(s.url)
		require.NoError(t, err)
		// The proxy first holds back every POST, and later loses the answers.
		var losing atomic.Bool
		var session atomic.Value
		held := make(chan struct{})
		release := sync.OnceFunc(func() { close(held) })
		forward := httputil.NewSingleHostReverseProxy(target)
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				<-held
			}
			if path, ok := strings.CutSuffix(r.URL.Path, "/turns"); ok {
				session.Store(path)
			}
			if losing.Load() {
				forward.ServeHTTP(httptest.NewRecorder(), r)
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			forward.ServeHTTP(w, r)
		}))
		t.Cleanup(proxy.Close)
		t.Cleanup(release)

		p := open(browser, t, proxy.URL)
		p.enter("text", "ring the bell")
		p.enter("message", "open the garden door")
		p.shows("#waiting, #turns li", "Waiting…|open the garden door|Waiting…")
		release()
		p.shows(".waiting, .intent, #turns .badge", "bell.ring|needs confirmation")

		losing.Store(true)
		p.enter("message", "yes")
		p.shows("#stale, .unsent, .reply:last-child p", "The server answered 502.|yes|The server answered 502.")
		p.click(".reply button:last-child")
		p.until(`document.querySelector('#message').value`, "yes")

		losing.Store(false)
		p.click(".retry")
		p.shows("#stale, .unsent, #turns .badge", "needs confirmation|executed")
		assert.Len(t, s.do("GET "+session.Load().(string)+"/history", "").get("turns"), 2, "the retry ran nothing")
	})
}
