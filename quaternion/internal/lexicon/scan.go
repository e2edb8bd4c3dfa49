package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Shape is what a token's spelling tells, as a set of flags.
type Shape uint16

// The shapes.
const (
	End        Shape = 1 << iota // past the last token
	Stop                         // ends a sentence
	Pause                        // a comma, colon or dash
	Number                       // has a digit
	Year                         // 1900 to 2099, and no part of a code or a price
	Capital                      // starts with a capital letter
	Possessive                   // has an apostrophe
	Quoted                       // a whole quotation, whose words are not read
	Asks                         // a question mark
	foreign                      // has a letter outside ASCII
)

// A Token is a word, a phrase or a mark. Value is zero for an unknown one.
type Token struct {
	Value uint32
	Shape Shape
}

// A Scanner reads one text.
type Scanner struct {
	lexicon    *Lexicon
	text       string
	start, pos int   // of the last word
	owner      Key   // the last word that had an apostrophe, up to it
	held       Token // a stem, whose prefix was returned first
	holding    bool
	unclosed   bool // no closing quotation mark is left, so don't look again
}

// Scan returns a Scanner of text. It allocates only for text outside ASCII.
func (l *Lexicon) Scan(text string) Scanner { return Scanner{lexicon: l, text: normalize(text)} }

var (
	numberKey = hash("0")
	stopKey   = hash(".")
	pauseKey  = hash(",")
	quoteKey  = hash(`"`)
)

// Next returns the longest phrase at the scanner's place, or else one word.
func (s *Scanner) Next() Token {
	if s.holding {
		s.holding = false
		return s.held
	}
	key, shape := s.word()
	if shape&End != 0 {
		return Token{Shape: shape}
	}
	l := s.lexicon
	var prefix uint32
	found := l.find(key)
	if found.key == 0 && shape&Possessive != 0 {
		key = s.owner
		found = l.find(key)
	}
	if found.key == 0 && s.mayHaveAffixes(shape) {
		key, prefix = l.stem(s.text[s.start:s.pos])
		found = l.find(key)
	}
	token, end := Token{found.value, shape}, s.pos
	for found.continues {
		word, shape := s.word()
		if s.mayHaveAffixes(shape) && l.find(word).key == 0 {
			word, _ = l.stem(s.text[s.start:s.pos])
		}
		key = join(key, word)
		if found = l.find(key); found.value != 0 {
			token, end = Token{found.value, token.Shape&Capital | shape&Possessive}, s.pos
			if shape&Stop != 0 {
				end = s.start // the sentence still has to end
			}
		}
	}
	s.pos = end
	if prefix != 0 {
		s.held, s.holding = token, true
		return Token{Value: prefix}
	}
	return token
}

func (s *Scanner) mayHaveAffixes(shape Shape) bool {
	return shape&foreign != 0 || s.lexicon.asciiAffixes && shape&(Stop|Pause|Number|Quoted) == 0
}

// lower holds the folded form of each ASCII letter and digit, and zero for the rest.
var lower = func() (table [256]byte) {
	for c := range rune(utf8.RuneSelf) {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			table[c] = byte(unicode.ToLower(c))
		}
	}
	return table
}()

// word returns the next word or mark.
func (s *Scanner) word() (Key, Shape) {
	text := s.text
	for s.pos < len(text) {
		c := text[s.pos]
		if c == ' ' {
			s.pos++
			continue
		}
		s.start = s.pos
		if lower[c] != 0 {
			return s.letters()
		}
		r, size := utf8.DecodeRuneInString(text[s.pos:])
		if c >= utf8.RuneSelf && fold(r) > 0 {
			if !standsAlone(r) {
				return s.letters()
			}
			s.pos += size
			return (seed ^ Key(r)) * prime, 0
		}
		s.pos += size
		if key, shape := s.mark(r); shape != 0 {
			return key, shape
		}
	}
	s.start = s.pos
	return stopKey, End | Stop
}

func (s *Scanner) letters() (Key, Shape) {
	text, i, key := s.text, s.pos, seed
	var shape Shape
	if c := text[i]; 'A' <= c && c <= 'Z' {
		shape = Capital
	}
	// Most words are plain letters up to a space.
	for ; i < len(text) && lower[text[i]] > '9'; i++ {
		key = (key ^ Key(lower[text[i]])) * prime
	}
	digits, length := 0, i-s.pos
	for i < len(text) && text[i] != ' ' {
		r, size := rune(lower[text[i]]), 1
		if r == 0 {
			r, size = utf8.DecodeRuneInString(text[i:])
			if r == '\'' || r == '’' || r == '‘' || r == '`' {
				s.owner, shape, i = key, shape|Possessive, i+size
				continue
			}
			if r < utf8.RuneSelf || standsAlone(r) {
				break
			}
			if r = fold(r); r == 0 {
				break
			}
			if shape |= foreign; r < 0 {
				i += size
				continue
			}
		}
		if r <= '9' {
			digits++
		}
		key = (key ^ Key(r)) * prime
		i, length = i+size, length+1
	}
	s.pos = i
	switch {
	case digits == 0:
		return key, shape
	case digits < length:
		return key, shape | Number
	case digits == 4 && s.isYear():
		return numberKey, Number | Year
	}
	return numberKey, Number
}

func (s *Scanner) isYear() bool {
	digits, before := strings.Map(fold, s.text[s.start:s.pos]), s.text[:s.start]
	if !strings.HasPrefix(digits, "19") && !strings.HasPrefix(digits, "20") {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	if last == '-' && len(before) > 1 {
		return lower[before[len(before)-2]] <= '9' // 1-3-2024, but not INV-2024
	}
	return last != '#' && !unicode.Is(unicode.Sc, last)
}

// mark reads the punctuation r, just passed. Most of it means nothing.
func (s *Scanner) mark(r rune) (Key, Shape) {
	rest := s.text[s.pos:]
	glued := rest != "" && lower[rest[0]] != 0 // 3.5, 1,000, a.b@c.com
	switch r {
	case '?', '؟':
		return stopKey, Stop | Asks
	case '!', ';', '؛', '。':
		return stopKey, Stop
	case '.':
		if !glued {
			return stopKey, Stop
		}
	case ',', ':', '،', '、', '—', '–':
		if !glued || rest[0] > '9' {
			return pauseKey, Pause
		}
	case '-':
		if strings.HasPrefix(rest, " ") {
			return pauseKey, Pause
		}
	case '"', '“', '«', '\'', '‘':
		if s.skipQuotation(r) {
			return quoteKey, Quoted
		}
	}
	return 0, 0
}

// skipQuotation leaves alone a quotation that opens the text, which is the
// request itself, and a mark that follows a word, which is an inch sign.
func (s *Scanner) skipQuotation(open rune) bool {
	if s.unclosed || s.start == 0 || lower[s.text[s.start-1]] != 0 {
		return false
	}
	closers := `"”»`
	if open == '\'' || open == '‘' {
		closers = "'’"
	}
	for at := s.pos; ; {
		i := strings.IndexAny(s.text[at:], closers)
		if i < 0 {
			s.unclosed = true
			return false
		}
		_, size := utf8.DecodeRuneInString(s.text[at+i:])
		if at += i + size; at == len(s.text) || lower[s.text[at]] == 0 {
			s.pos = at
			return true
		}
	}
}

func normalize(text string) string {
	rest, seen := text, byte(0)
	for ; len(rest) >= 4; rest = rest[4:] {
		seen |= rest[0] | rest[1] | rest[2] | rest[3]
	}
	for i := range len(rest) {
		seen |= rest[i]
	}
	if seen < utf8.RuneSelf {
		return text
	}
	return norm.NFKC.String(text)
}

// fold returns the form of r that is hashed: 0 if r is no part of a word, and
// -1 if it is to be ignored within one.
func fold(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return rune(lower[r])
	case r == 'أ' || r == 'إ' || r == 'آ' || r == 'ٱ':
		return 'ا'
	case r == 'ة':
		return 'ه'
	case r == 'ى':
		return 'ي'
	case '٠' <= r && r <= '٩':
		return '0' + r - '٠'
	case '۰' <= r && r <= '۹':
		return '0' + r - '۰'
	case r == 'ـ' || 0x64b <= r && r <= 0x652 || r == 0x670: // Arabic's stretching and optional vowels
		return -1
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return unicode.ToLower(r)
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return 0
}

// standsAlone reports whether r's script is written without spaces, so that
// each character is a word and each word a phrase.
func standsAlone(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
