package grammar

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/intently/intently/internal/text"
)

// A spelling knows the other ways in which a grammar's words are written.
type spelling struct {
	folds    map[rune][]fold // by first letter
	folded   map[string]word
	pieces   map[string]piece // folded; also every beginning of a piece
	prefixes set
}

type fold struct{ from, to string }

// A piece is a word that may be written as a part of another.
type piece struct {
	word          word
	joins, prefix bool
}

// Limits on a word that is taken apart.
const (
	maxWordBytes = 128
	maxPieces    = 24
	maxPrefixes  = 3
)

// inflect replaces each word{a,b} in p by its forms.
func (c *compiler) inflect(p *pattern) {
	for _, part := range p.parts {
		c.inflect(part)
	}
	stem, rest, open := strings.Cut(p.text, "{")
	endings, tail, closed := strings.Cut(rest, "}")
	if p.op != opWord || !open || !closed {
		return
	}
	*p = pattern{op: opEither}
	for ending := range strings.SplitSeq(endings, ",") {
		forms := []string{ending}
		if list, named := strings.CutPrefix(ending, "@"); named {
			if forms = c.lists[list]; forms == nil {
				c.fail("there is no list @%s", list)
			}
		}
		for _, form := range forms {
			p.parts = append(p.parts, &pattern{op: opWord, text: stem + form + tail})
		}
	}
	c.inflect(p)
}

// spell reads the lists @fold, @joins and @prefix, once every word is known.
func (c *compiler) spell() {
	if len(c.lists["fold"])+len(c.lists["joins"])+len(c.lists["prefix"]) == 0 {
		return
	}
	s := &spelling{folds: map[rune][]fold{}, folded: map[string]word{}, pieces: map[string]piece{}}
	for _, pair := range c.lists["fold"] {
		from, to, _ := strings.Cut(pair, "=")
		if first, size := utf8.DecodeRuneInString(from); size > 0 {
			s.folds[first] = append(s.folds[first], fold{from, to})
		}
	}
	add := func(written string, change func(p *piece)) {
		key := string(s.fold(nil, written))
		for i := range key {
			if _, ok := s.pieces[key[:i]]; !ok {
				s.pieces[key[:i]] = piece{}
			}
		}
		p := s.pieces[key]
		p.word = c.word(written)
		change(&p)
		s.pieces[key] = p
	}
	for _, name := range c.lists["joins"] {
		p := &pattern{op: opWord, text: name}
		if isRuleName(name) {
			p.op = opRule
		}
		c.place = "@joins"
		c.eachWord(p, func(w string) { add(w, func(p *piece) { p.joins = true }) })
	}
	for _, w := range c.lists["prefix"] {
		add(w, func(p *piece) { p.prefix = true })
		s.prefixes = s.prefixes.with(c.word(w))
	}
	// Of two words that fold alike, the one without accents is meant.
	for _, w := range slices.Sorted(maps.Keys(c.words)) {
		if key := string(s.fold(nil, w)); s.folded[key] == otherWord {
			s.folded[key] = c.words[w]
		}
	}
	c.spelling = s
}

// eachWord visits the words of letters that a match of p can hold.
func (c *compiler) eachWord(p *pattern, visit func(string)) {
	switch p.op {
	case opFollows, opNot:
	case opWord:
		for _, t := range text.Tokenize(nil, p.text) {
			if t.Kind == text.Letters {
				visit(t.Text)
			}
		}
	case opRule:
		if c.rule(p.text); c.err == nil {
			for _, l := range c.source[p.text] {
				c.eachWord(l.pattern, visit)
			}
		}
	default:
		for _, part := range p.parts {
			c.eachWord(part, visit)
		}
	}
}

func (s *spelling) fold(dst []byte, w string) []byte {
	for w != "" {
		r, size := utf8.DecodeRuneInString(w)
		change := fold{w[:size], w[:size]}
		for _, f := range s.folds[r] {
			if strings.HasPrefix(w, f.from) {
				change = f
			}
		}
		dst, w = append(dst, change.to...), w[len(change.from):]
	}
	return dst
}

// A split is the words that one token is read as.
type split struct {
	words       [maxPieces]word
	n, prefixes int
	hopeless    [maxWordBytes]bool // by offset: no pieces make up the rest
}

// read fills in the words of a token that is not in the grammar as it stands.
// It reports false if the token is none of the grammar's.
func (s *spelling) read(p *split, t *text.Token) bool {
	if t.Kind != text.Letters || len(t.Text) >= maxWordBytes {
		return false
	}
	var buf [maxWordBytes]byte
	*p = split{}
	folded := s.fold(buf[:0], t.Text)
	return len(folded) < maxWordBytes && s.prefixed(p, folded)
}

// prefixed reads w as one word, as a compound, or as a prefix and either.
func (s *spelling) prefixed(p *split, w []byte) bool {
	if whole := s.folded[string(w)]; whole != otherWord {
		p.words[p.n], p.n = whole, p.n+1
		return true
	}
	clear(p.hopeless[:])
	if s.compound(p, w, 0) {
		return true
	}
	for end := 1; end < len(w) && p.n < maxPrefixes; end++ {
		if first := s.pieces[string(w[:end])]; first.prefix {
			p.words[p.n], p.n, p.prefixes = first.word, p.n+1, p.prefixes+1
			if s.prefixed(p, w[end:]) {
				return true
			}
			p.n, p.prefixes = p.n-1, p.prefixes-1
		}
	}
	return false
}

// compound reads w[at:] as pieces that join, the longest first.
func (s *spelling) compound(p *split, w []byte, at int) bool {
	if at == len(w) {
		return p.n > 0
	}
	if p.hopeless[at] || p.n == maxPieces {
		return false
	}
	longest := at
	for longest < len(w) {
		_, size := utf8.DecodeRune(w[longest:])
		if _, known := s.pieces[string(w[at:longest+size])]; !known {
			break
		}
		longest += size
	}
	for end := longest; end > at; end-- {
		if next := s.pieces[string(w[at:end])]; next.joins {
			p.words[p.n], p.n = next.word, p.n+1
			if s.compound(p, w, end) {
				return true
			}
			p.n--
		}
	}
	p.hopeless[at] = true
	return false
}

// respell adds the tokens to m, each as the words that it is made of. The
// pieces of a compound touch, and a prefix stands apart as a word does.
func (m *Matcher) respell(g *Grammar, tokens []text.Token) {
	var p split
	read := func(t *text.Token) bool {
		w := g.word(t)
		if w == otherWord && g.spelling.read(&p, t) {
			return true
		}
		p.words[0], p.n, p.prefixes = w, 1, 0
		return w != otherWord
	}
	for i := 0; i < len(tokens); {
		// A caller may have cut a word already, and "über morgen" is not "übermorgen".
		t, next := written(tokens, i)
		if !read(&t) && next > i+1 {
			t, next = tokens[i], i+1
			read(&t)
		}
		if n := len(m.words); n > 0 && g.spelling.prefixes.has(m.words[n-1]) {
			t.Glued = false
		}
		for k, w := range p.words[:p.n] {
			if k > 0 {
				t.Glued = k > p.prefixes
			}
			m.Tokens, m.words, m.origins = append(m.Tokens, t), append(m.words, w), append(m.origins, origin{i, next})
		}
		i = next
	}
}

// written joins token i with the letters that touch it, and returns where they end.
func written(tokens []text.Token, i int) (t text.Token, next int) {
	touches := func(u text.Token) bool { return u.Glued && u.Kind == text.Letters }
	t = tokens[i]
	for next = i + 1; t.Kind == text.Letters && next < min(len(tokens), i+maxPieces) && touches(tokens[next]); next++ {
		t.Text, t.End = t.Text+tokens[next].Text, tokens[next].End
	}
	return t, next
}

// An origin is the given tokens that a word was read from.
type origin struct{ from, to int }

// Span returns where a reading is among the tokens that Open was given. They
// differ from m.Tokens where a word was taken apart.
func (m *Matcher) Span(r Reading) (from, to int) {
	if len(m.origins) == 0 || r.To <= r.From {
		return r.From, r.To
	}
	return m.origins[r.From].from, m.origins[r.To-1].to
}
