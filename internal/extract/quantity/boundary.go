package quantity

import (
	"strings"

	"github.com/intently/intently/internal/text"
)

// touching returns token i if it touches the one before it.
func touching(tokens []text.Token, i int) text.Token {
	if 0 < i && i < len(tokens) && tokens[i].Glued {
		return tokens[i]
	}
	return text.Token{}
}

// before returns the token that token i touches on its left.
func before(tokens []text.Token, i int) text.Token {
	if touching(tokens, i).Kind != 0 {
		return tokens[i-1]
	}
	return text.Token{}
}

func oneOf(t text.Token, symbols string) bool {
	return t.Kind == text.Symbol && len(t.Text) == 1 && strings.Contains(symbols, t.Text)
}

// detached reports whether tokens from..to stand apart from their neighbours,
// unlike the 8 of "utf8", the today of "today.txt" and the 2015 of "32-2015".
func detached(tokens []text.Token, from, to int, kind Kind) bool {
	left, farLeft := before(tokens, from), before(tokens, from-1)
	right, farRight := touching(tokens, to), touching(tokens, to+1)
	if right.Text == "," && len(farRight.Text) != 3 {
		right = text.Token{} // a list, not a thousands separator
	}
	if left.Text == "," && len(tokens[from].Text) != 3 {
		left = text.Token{}
	}
	// The "173 m" of "scp-173 m" is no length, unlike that of "5m-173 m".
	if kind == Measure && oneOf(left, "-") && farLeft.Kind == text.Letters && before(tokens, from-2).Kind != text.Digits {
		return false
	}
	// The grammar of numbers knows which letters, such as units, may follow one.
	return apart(tokens[from], left, farLeft, kind) &&
		(kind == Number && tokens[to-1].Kind == text.Digits || apart(tokens[to-1], right, farRight, kind))
}

func apart(edge, near, far text.Token, kind Kind) bool {
	switch edge.Kind {
	case text.Digits:
		return near.Kind != text.Letters && (kind&times == 0 || !oneOf(near, ".,:/-") || far.Kind != text.Digits)
	case text.Letters:
		// Letters touch only as the pieces of a compound.
		touches := near.Kind == text.Digits || near.Kind == text.Letters
		return !touches && !oneOf(near, "_\\") && (!oneOf(near, ".") || far.Kind != text.Letters)
	}
	return true
}
