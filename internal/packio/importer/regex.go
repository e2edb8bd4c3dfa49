package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/intently/intently/internal/rules/pattern"
)

// A dialect is how a tool reads a regex.
type dialect struct {
	// unicode is true where \w, \b and \d know every script, as in Python and .NET.
	unicode bool
	// ofValue is true where ^ and $ are meant as the ends of a value. Here they
	// would be those of the sentence.
	ofValue bool
}

var (
	rasaRegex       = dialect{unicode: true, ofValue: true}
	dotNetRegex     = dialect{unicode: true}
	dialogflowRegex = dialect{ofValue: true}
)

// regex adds a pattern to the entity of that name, if it has a form in JavaScript's syntax.
func (b *Bot) regex(at *node, name, expr string, d dialect) {
	script, _ := language.Make(cmp.Or(b.locale, b.Locale, b.assumed, "en")).Script()
	r := rewriter{dialect: d, ownDigits: d.unicode && script.String() != "Latn"}
	converted := r.rewrite(strings.ReplaceAll(strings.TrimSpace(expr), "\b", `\b`))
	if r.err == nil {
		_, r.err = pattern.Compile(converted, false)
	}
	switch {
	case r.err != nil:
		b.note(at, "dropped the regex %.80q of %.80s: %v", expr, name, r.err)
		return
	case strings.TrimSpace(converted) == "":
		b.note(at, "dropped an empty regex of %.80s", name)
		return
	case r.unanchored && d == rasaRegex: // Rasa's own extractor takes them for the sentence's
		b.note(at, "took ^ and $ in the regex of %.80s for the ends of a value, so that it is found inside a sentence", name)
	}
	if e := b.entity(at, name); !e.pairs[[2]string{"", converted}] {
		e.pairs[[2]string{"", converted}], e.Patterns = true, append(e.Patterns, converted)
	}
}

const (
	wordMembers = `\p{L}\p{M}\p{N}_`
	wordChar    = "[" + wordMembers + "]"
	wordStart   = "(?<!" + wordChar + ")"
	wordEnd     = "(?!" + wordChar + ")"
	wordEdge    = "(?:" + wordStart + "(?=" + wordChar + ")|(?<=" + wordChar + ")" + wordEnd + ")"

	foreignEscape = `\\(?:[pPx]\{[^}]*\}|[pP].|U[[:xdigit:]]{8}|.)`
	posixClass    = `\[:\^?[a-z]+:\]`
)

var (
	regexTokens = regexp.MustCompile(`(?s)\\Q.*?(?:\\E|$)|` + foreignEscape + `|\[\^?\]?(?:\\.|` + posixClass + `|[^\]\\])*\]` +
		`|\(\?P<|\(\?P=\w+\)|\(\?'\w+'|\(\?#[^)]*\)|\(\?[iu]+[):]|\{\d*,\d*\}|\{\d+\}|.`)
	classMembers = regexp.MustCompile(`(?s)` + foreignEscape + `|` + posixClass + `|.`)
	// beyondASCII finds what can match a letter such as "ü".
	beyondASCII = regexp.MustCompile(`\\[wWSDpPuUx]|\[\^|(?:^|[^\\])\.|[^[:ascii:]]`)
)

var posixClasses = map[string]string{
	"alpha": "a-zA-Z", "alnum": "a-zA-Z0-9", "digit": "0-9", "lower": "a-z", "upper": "A-Z", "xdigit": "0-9a-fA-F", "word": `\w`,
	"space": `\s`, "blank": `\t `, "punct": "!-/:-@\\[-`{-~", "graph": "!-~", "print": " -~", "ascii": `\x00-\x7f`, "cntrl": `\x00-\x1f\x7f`,
}

// A rewriter gives a regex of Python, .NET or RE2 the same meaning in JavaScript.
// What it writes is valid with \p{L} too, beside which no needless escape may stand.
type rewriter struct {
	dialect
	ownDigits  bool // the language has digits other than 0 to 9
	unanchored bool
	err        error
}

func (r *rewriter) rewrite(expr string) string {
	tokens := regexTokens.FindAllString(expr, -1)
	// An ASCII word beside "ü" is part of a longer word, and is passed over anyway.
	wideEdges := r.unicode && beyondASCII.MatchString(expr)
	for i, token := range tokens {
		switch {
		case !wideEdges || token != `\b` && token != `\B`:
			tokens[i] = r.token(token)
		case token == `\B`:
			tokens[i] = "(?!" + wordEdge + ")"
		case i == 0:
			tokens[i] = wordStart
		case i == len(tokens)-1:
			tokens[i] = wordEnd
		default:
			tokens[i] = wordEdge
		}
	}
	return strings.Join(tokens, "")
}

func (r *rewriter) token(s string) string {
	switch s {
	case "^", `\A`:
		return r.anchor("^", `(?<!\w)`)
	case "$", `\Z`, `\z`:
		return r.anchor("$", `(?!\w)`)
	case "(?P<":
		return "(?<"
	case "{", "}", "]":
		return `\` + s
	case `\-`:
		return "-"
	case `\w`, `\W`:
		if r.unicode {
			return r.class("[" + s + "]")
		}
	}
	switch {
	case s[0] == '[' && len(s) > 1:
		return r.class(s)
	case strings.HasPrefix(s, `\Q`):
		return regexp.QuoteMeta(strings.TrimSuffix(s[2:], `\E`))
	case strings.HasPrefix(s, "(?P="):
		return `\k<` + s[len("(?P="):len(s)-1] + ">"
	case strings.HasPrefix(s, "(?'"):
		return "(?<" + strings.Trim(s, "(?'") + ">"
	case strings.HasPrefix(s, "(?") && strings.HasSuffix(s, ":"):
		return "(?:"
	case strings.HasPrefix(s, "(?"):
		return "" // a comment, or a flag that entities have anyway
	case strings.HasPrefix(s, "{,"):
		return "{0" + s[1:]
	}
	return r.escape(s)
}

func (r *rewriter) anchor(ofSentence, ofValue string) string {
	if !r.ofValue {
		return ofSentence
	}
	r.unanchored = true
	return ofValue
}

func (r *rewriter) class(s string) string {
	body, negated := strings.CutPrefix(s[1:len(s)-1], "^")
	if strings.Contains(body, "-[") && !strings.Contains(body, "-[:") {
		r.err = fmt.Errorf("JavaScript can't subtract one class from another, as %.40s does", s)
	}
	members := classMembers.FindAllString(body, -1)
	isClass := func(i int) bool {
		return i >= 0 && i < len(members) && len(members[i]) > 1 && strings.ContainsAny(members[i][1:2], "dDwWsSpP:")
	}
	var b strings.Builder
	nonWord := false // \W, which has no form inside a class
	for i, m := range members {
		switch {
		case m == "]", m == "[", m == "^", m == "-" && (isClass(i-1) || isClass(i+1)):
			b.WriteString(`\` + m)
		case strings.HasPrefix(m, "[:"):
			members := posixClasses[strings.Trim(m, "[:]")]
			if b.WriteString(members); members == "" {
				r.err = fmt.Errorf("JavaScript has no %.20s", m)
			}
		case r.unicode && m == `\w`:
			b.WriteString(wordMembers)
		case r.unicode && m == `\W`:
			nonWord = true
		default:
			b.WriteString(r.escape(m))
		}
	}
	switch rest := b.String(); {
	case nonWord && negated: // [^\W\d_] is Python's way to say a letter
		return "(?:(?![" + rest + "])" + wordChar + ")"
	case nonWord && rest != "":
		return "(?:[" + rest + "]|[^" + wordMembers + "])"
	case nonWord:
		return "[^" + wordMembers + "]"
	case negated:
		return "[^" + rest + "]"
	default:
		return "[" + rest + "]"
	}
}

// escape rewrites what may stand both inside a class and outside.
func (r *rewriter) escape(s string) string {
	if len(s) < 2 || s[0] != '\\' {
		return s
	}
	switch letter, rest := s[1:2], strings.Trim(s[2:], "{}"); {
	case letter == "p" || letter == "P":
		return property(letter == "P", rest)
	case letter == "U" || letter == "x" && rest != "":
		return `\u{` + rest + "}"
	case r.ownDigits && (letter == "d" || letter == "D"):
		return property(letter == "D", "Nd")
	case strings.Contains(`^$\.*+?()[]{}|/-0123456789bBdDsSwWfnrtvcxuk`, letter):
		return s
	case s[1] < unicode.MaxASCII && unicode.IsLetter(rune(s[1])):
		r.err = fmt.Errorf("JavaScript has no %s", s) // and would read the bare letter
	}
	return s[1:]
}

// property writes \pL, \p{^L} and \p{Greek} as JavaScript does.
func property(negated bool, name string) string {
	name, caret := strings.CutPrefix(name, "^")
	if unicode.Scripts[name] != nil {
		name = "Script=" + name
	}
	if negated != caret {
		return `\P{` + name + "}"
	}
	return `\p{` + name + "}"
}
