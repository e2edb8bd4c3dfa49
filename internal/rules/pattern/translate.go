package pattern

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// JavaScript's \s and ".", which know more of Unicode than Go's. The spaces
// start and end with a class, so that a "-" beside them makes no range.
const (
	spaces  = `\s\v\x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}\s`
	anyChar = `[^\n\r\x{2028}\x{2029}]`
)

const escapeSyntax = `\\(?:[pPu]\{[^}]*\}|u[[:xdigit:]]{4}|x[[:xdigit:]]{2}|.)`

var (
	tokens = regexp.MustCompile(`(?s)` + escapeSyntax + `|\[(?:\\.|[^\]\\])*\]|\(\?<[\pL\pN_$]+>|\(\?.|\{\d+(?:,\d*)?\}|.`)
	// members are the tokens inside a class.
	members = regexp.MustCompile(`(?s)` + escapeSyntax + `|.`)
	// JavaScript reads {01} as a count, and Go as text.
	leadingZero = regexp.MustCompile(`[{,]0\d`)
	// In [\w-a-z] the engines pair the hyphens differently.
	hyphenAfterClass = regexp.MustCompile(`(?:\\[dDwWs]|\})-(?:-.|\\?.-.|\\[ux])`)
)

// A translator rewrites a valid JavaScript regex in Go's syntax. It knows only
// what means the same in both, and gives up on anything else.
type translator struct {
	ignoreCase, unicode bool
	groups              []string
	gaveUp              bool
}

func (t *translator) translate(expr string) (string, bool) {
	translated := tokens.ReplaceAllStringFunc(expr, t.token)
	if t.ignoreCase {
		translated = "(?i)" + translated
	}
	return translated, !t.gaveUp
}

func (t *translator) giveUp() string {
	t.gaveUp = true
	return ""
}

func (t *translator) token(s string) string {
	switch {
	case s == ".":
		return anyChar
	case s == `\s`:
		return "[" + spaces + "]"
	case s == `\S`:
		return "[^" + spaces + "]"
	case s == `\b`, s == `\B`:
		return s
	case s == "(", s == "(?:":
		return "(?:" // only a backreference could use an unnamed group
	case strings.HasPrefix(s, "(?<") && strings.HasSuffix(s, ">"):
		t.groups = append(t.groups, s[len("(?<"):len(s)-1])
		return "("
	case strings.HasPrefix(s, "(?"), s[0] == '{' && leadingZero.MatchString(s):
		return t.giveUp()
	case s[0] == '[':
		return t.class(s)
	}
	return t.member(s)
}

func (t *translator) class(s string) string {
	body, negated := strings.CutPrefix(strings.TrimSuffix(s[1:], "]"), "^")
	if body == "" || hyphenAfterClass.MatchString(body) {
		return t.giveUp()
	}
	body = members.ReplaceAllStringFunc(body, t.member)
	if t.ignoreCase && holdsOddFold("["+body+"]") {
		return t.giveUp()
	}
	if negated {
		return "[^" + body + "]"
	}
	return "[" + body + "]"
}

// member translates what may stand both inside a class and outside.
func (t *translator) member(s string) string {
	escaped, isEscape := strings.CutPrefix(s, `\`)
	first, _ := utf8.DecodeRuneInString(escaped)
	switch {
	case s == "[":
		return `\[` // Go would read [:alpha:]
	case !isEscape && first < utf8.RuneSelf:
		return s
	case !unicode.IsLetter(first) && !unicode.IsDigit(first), !isEscape:
		return t.literal(first)
	case s == `\s`:
		return spaces
	case len(escaped) == 1 && strings.Contains("dDwWtnrfv", escaped):
		return s
	case first == 'p' || first == 'P':
		return t.property(first, strings.Trim(escaped[1:], "{}"))
	case first == 'u' || first == 'x':
		code, err := strconv.ParseInt(strings.Trim(escaped[1:], "{}"), 16, 32)
		if err == nil && !utf16.IsSurrogate(rune(code)) {
			return t.literal(rune(code))
		}
	}
	return t.giveUp()
}

func (t *translator) literal(r rune) string {
	if t.ignoreCase && foldsOddly(r) {
		return t.giveUp()
	}
	return fmt.Sprintf(`\x{%x}`, r)
}

// property translates \p{Lu} and \p{Script=Greek}. Ignoring case, the engines
// agree only on what holds every case of its letters.
func (t *translator) property(letter rune, name string) string {
	script, isScript := strings.CutPrefix(name, "Script=")
	known := isScript && unicode.Scripts[script] != nil || unicode.Categories[name] != nil
	if !t.unicode || !known || t.ignoreCase && (letter == 'P' || name != "L" && name[0] != 'N') {
		return t.giveUp()
	}
	return fmt.Sprintf(`\%c{%s}`, letter, script)
}

// oddFolds are the letters that Go takes for another case of a common letter,
// and JavaScript may not: the long s, the signs for kelvin and ohm, some Greek.
var oddFolds = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x017f, Hi: 0x017f, Stride: 1}, {Lo: 0x0345, Hi: 0x0345, Stride: 1}, {Lo: 0x03f4, Hi: 0x03f4, Stride: 1},
	{Lo: 0x1e9e, Hi: 0x1e9e, Stride: 1}, {Lo: 0x1f80, Hi: 0x1ffc, Stride: 1}, {Lo: 0x2126, Hi: 0x212b, Stride: 1},
	{Lo: 0xfb05, Hi: 0xfb06, Stride: 1},
}}

func foldsOddly(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(oddFolds, r) }

// holdsOddFold reports whether Go would add a common letter to a class, as it
// adds "s" to [\u0100-\u017f]. A category has its common letters already.
func holdsOddFold(class string) bool {
	re, err := syntax.Parse(strings.ReplaceAll(class, `\p{L}`, "a"), syntax.Perl)
	if err != nil {
		return true
	}
	for i := 0; re.Op == syntax.OpCharClass && i < len(re.Rune); i += 2 {
		for _, odd := range oddFolds.R16 {
			if re.Rune[i] <= rune(odd.Hi) && rune(odd.Lo) <= re.Rune[i+1] {
				return true
			}
		}
	}
	return false
}
