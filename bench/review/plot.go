package main

import "fmt"

// plot draws both series as an SVG image that reads on a light and a dark page.
func plot(fixed, tuned []point) []byte {
	const left, width, top, height = 52, 440, 16, 280
	last := fixed[len(fixed)-1]
	x := func(p point) float64 { return left + width*float64(p.traffic)/float64(max(last.traffic, 1)) }
	y := func(share float64) float64 { return top + height*(1-share) }
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 810 346" font-family="sans-serif" font-size="13" fill="#3b4452" role="img">
<title>The share of sentences that is sent to the LLM, and the accuracy of local answers, after each review</title>
<rect width="810" height="346" rx="8" fill="#fff"/>
`)
	add := func(format string, args ...any) { svg = fmt.Appendf(svg, format+"\n", args...) }
	for percent := 0; percent <= 100; percent += 20 {
		at := y(float64(percent) / 100)
		add(`<path d="M%d %.1fh%d" stroke="#e2e6ec"/><text x="%d" y="%.1f" text-anchor="end">%d%%</text>`, left, at, width, left-10, at+4, percent)
	}
	for _, p := range fixed {
		add(`<text x="%.1f" y="%d" text-anchor="middle">%d</text>`, x(p), top+height+20, p.traffic)
	}
	add(`<text x="%d" y="%d" text-anchor="middle">sentences of traffic that were reviewed</text>`, left+width/2, top+height+40)
	line := func(points []point, colour, dashes string, share func(point) float64) string {
		path := ""
		for _, p := range points {
			path += fmt.Sprintf(" %.1f,%.1f", x(p), y(share(p)))
			add(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`, x(p), y(share(p)), colour)
		}
		add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s"/>`, path[1:], colour, dashes)
		return fmt.Sprintf("%.1f%% → %.1f%%", 100*share(points[0]), 100*share(points[len(points)-1]))
	}
	figure := func(name, colour string, at int, share func(point) float64) {
		const legend, lineHeight = left + width + 16, 19
		add(`<text x="%d" y="%d" fill="%s" font-weight="bold">%s</text>`, legend, at, colour, name)
		for _, series := range []struct {
			name, dashes string
			points       []point
		}{{"default threshold", "5 4", fixed}, {"lowered", "none", tuned}} {
			at += lineHeight
			change := line(series.points, colour, series.dashes, share)
			add(`<path d="M%d %dh23" stroke="%s" stroke-width="2" stroke-dasharray="%s"/>`, legend, at-4, colour, series.dashes)
			add(`<text x="%d" y="%d">%s: %s</text>`, legend+30, at, series.name, change)
		}
	}
	figure("Local answers that are right", "#1f66c1", top+10, func(p point) float64 { return p.right })
	figure("Sent to the LLM", "#c8372d", top+height-76, func(p point) float64 { return p.sent })
	add("</svg>")
	return svg
}
