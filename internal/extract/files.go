package extract

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// The problems of a file. They don't quote it, as Value has it.
const (
	ProblemOutside = "the path leads outside the workspace"
	ProblemMissing = "the workspace has no such file"
	ProblemSeveral = "several values fit"
)

const (
	longestName = 24 // in words
	mostChoices = 20
	// mostNearMisses bounds the scans of the workspace for one sentence.
	mostNearMisses = 4
)

func (f *Finder) findFiles(dst []Value, s *syntax.Sentence) []Value {
	scans := 0
	for first := 0; first < len(f.names); {
		last := f.pathEnd(s, first)
		from, to := f.names[first].From, f.names[last].To
		v, known := f.knownFile(s, first, last)
		if _, n := SpokenSymbol(s, f.names[first].To); !known && n > 0 && last > first {
			// In "open dot env" the name starts with the dot.
			if v, known = f.knownFile(s, first+1, last); known && v.Said[0] != '.' {
				known = false
			}
		}
		if !known && to == from+1 {
			v, known = f.fileOfKind(s, from)
		}
		if !known {
			var ok bool
			if v, ok = unknownFile(s, from, to); !ok {
				first = last + 1
				continue
			}
			f.judge(&v, scans < mostNearMisses)
			scans++
		}
		dst = append(dst, v)
		// After "the release" as a weak reading, "release notes.md" may still come.
		for first = last + 1; v.Strength == Clear && first < len(f.names) && f.names[first].From < v.To; {
			first++
		}
	}
	return dst
}

// pathEnd returns the last of the names that spoken symbols tie to the first.
func (f *Finder) pathEnd(s *syntax.Sentence, first int) int {
	last := first
	for at := first; at < len(f.names) && at-first < longestName; {
		_, n := SpokenSymbol(s, f.names[at].From)
		if n == 0 && at > first {
			if _, tied := SpokenSymbol(s, f.names[at].From-1); tied == 0 {
				break
			}
		}
		if n == 0 {
			last = at
		}
		at += max(n, 1)
	}
	return last
}

// knownFile returns the longest run of names from first on, and at least up to
// last, that names a file of the workspace.
func (f *Finder) knownFile(s *syntax.Sentence, first, last int) (v Value, ok bool) {
	if f.Files == nil {
		return v, false
	}
	from := f.names[first].From
	f.key = f.key[:0]
	for at := first; at < len(f.names) && f.names[at].From-from < longestName; at++ {
		name := f.names[at]
		if at > first && s.BreakBefore(name.From) {
			break
		}
		if _, n := SpokenSymbol(s, name.From); n > 0 {
			at += n - 1
			continue
		}
		for _, word := range s.Words[name.From:name.To] {
			f.key = append(f.key, spokenExtension(s, name.From, strings.TrimRight(word, "+#"))...)
		}
		if _, tied := SpokenSymbol(s, name.To); at < last || tied > 0 && name.To+tied < len(s.Words) {
			continue
		}
		var said Value
		files, best := f.Files.find(f.key, func() string { said = pathAsSaid(s, from, name.To); return said.Said })
		if best == noFit || outside(said.Said) {
			continue
		}
		v, ok = said, true
		v.Normalized, v.Confidence, v.Resolved = files[0], 0.97, true
		if len(files) > 1 {
			v.Normalized, v.Resolved, v.Problem, v.Choices = v.Said, false, ProblemSeveral, files[:min(len(files), mostChoices)]
		}
		if best == stemFit && !cued(s, v) {
			v.Strength, v.Confidence = Weak, 0.75
		}
	}
	return v, ok
}

// fileOfKind reads the "json" of "open the json file" as the files that end so.
func (f *Finder) fileOfKind(s *syntax.Sentence, i int) (Value, bool) {
	cue := i + 1
	if f.Files == nil || i == 0 || cue != s.End-1 || s.Phrase(cue, lang.FileCue) == 0 || !slices.Contains(paths().definite, s.Words[i-1]) {
		return Value{}, false
	}
	files := f.Files.ending(mostChoices, s.Words[i], paths().kinds[s.Words[i]], paths().extensions[s.Words[i]])
	if len(files) == 0 {
		return Value{}, false
	}
	v := pathAsSaid(s, i, cue)
	v.Normalized, v.Confidence, v.Resolved = files[0], 0.85, true
	if len(files) > 1 {
		v.Normalized, v.Resolved, v.Problem, v.Choices = v.Said, false, ProblemSeveral, files
	}
	return v, true
}

func cued(s *syntax.Sentence, v Value) bool {
	common := v.To-v.From == 1 && s.Info[v.From].Common
	return !common && (s.Phrase(v.To, lang.FileCue) > 0 || s.PhraseBefore(v.From, lang.FileCue|lang.NameCue) > 0)
}

// spokenExtension returns "py" for the "pie" of "dot pie", and otherwise word.
func spokenExtension(s *syntax.Sentence, i int, word string) string {
	if written := paths().extensions[word]; written != "" && written != word {
		if symbol, _ := SpokenSymbol(s, i-1); symbol == "." {
			return written
		}
	}
	return word
}

// pathAsSaid returns the words as a path, with spoken symbols written out.
func pathAsSaid(s *syntax.Sentence, from, to int) Value {
	v := Over(s, File, from, to)
	v.Start = nameStart(s, from)
	var b strings.Builder
	tied := true
	for i := from; i < to; {
		if symbol, n := SpokenSymbol(s, i); n > 0 && to-from > n {
			b.WriteString(symbol)
			i, tied, v.Spoken = i+n, true, true
			continue
		}
		start, end := s.Token(i).Start, i+1
		for end < to && s.Joined(end) {
			end++
		}
		if i == from {
			start = v.Start
		} else if !tied && !s.Token(i).Glued {
			b.WriteByte(' ')
		}
		if written := spokenExtension(s, i, s.Words[i]); written != s.Words[i] && end == i+1 {
			b.WriteString(written)
		} else {
			b.WriteString(s.Raw[start:s.Token(end-1).End])
		}
		i, tied = end, false
	}
	v.Said = strings.ReplaceAll(b.String(), `\`, "/")
	return v
}

// nameStart returns the byte at which a name starts, with marks such as "../".
func nameStart(s *syntax.Sentence, word int) int {
	t := s.Info[word].Token
	for t > 0 && s.Tokens[t-1].End == s.Tokens[t].Start && s.Tokens[t-1].Kind == text.Symbol && syntax.InName(s.Tokens[t-1].Text) {
		t--
	}
	return s.Tokens[t].Start
}

// unknownFile reads words as a file that the workspace doesn't list.
func unknownFile(s *syntax.Sentence, from, to int) (Value, bool) {
	named := s.PhraseBefore(from, lang.NameCue) > 0 && !s.Info[from].Common
	if to == from+1 && !named && nameStart(s, from) == s.Token(from).Start {
		return Value{}, false
	}
	v := pathAsSaid(s, from, to)
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(v.Said), "."))
	switch {
	case strings.Contains(v.Said, "://") || strings.Contains(v.Said[1:], "@") || !strings.ContainsFunc(v.Said, unicode.IsLetter):
		return v, false
	case paths().extensions[extension] == extension && extension != "":
		v = pathAsSaid(s, nameBegins(s, from), to)
		v.Confidence = 0.95
	case strings.Contains(v.Said, "/") && (extension != "" || outside(v.Said) || v.Said[0] == '.'):
		v.Confidence = 0.9
	case named || strings.ContainsAny(v.Said, "./"):
		v.Strength, v.Confidence = Weak, 0.7
	default:
		return v, false
	}
	return v, true
}

// nameBegins returns where a file's name begins if it has several words, which
// shows in "called signup form dot tsx", in quotes, and in text without spaces.
func nameBegins(s *syntax.Sentence, from int) int {
	const mostWords = 4
	begins := from
	for i := from; i > 0 && from-i < longestName; i-- {
		switch {
		case s.PhraseBefore(i, lang.NameCue) > 0 && (from-i < mostWords || i == begins), s.Info[i].Quoted && !s.Info[i-1].Quoted:
			return i
		case s.Token(i).Kind == text.Glyph && s.Token(i-1).Kind == text.Glyph && s.Token(i).Glued && i == begins:
			begins--
		}
	}
	return begins
}

func outside(said string) bool {
	clean := path.Clean(said)
	drive := len(clean) > 1 && clean[1] == ':'
	return drive || clean == ".." || strings.HasPrefix(clean, "../") || clean[0] == '/' || clean[0] == '~' || clean[0] == '$'
}

// judge says what the workspace knows of a path that wasn't found by its words.
func (f *Finder) judge(v *Value, allowNearMiss bool) {
	if outside(v.Said) {
		v.Normalized, v.Problem = v.Said, ProblemOutside
		return
	}
	v.Said = path.Clean(v.Said)
	v.Normalized = v.Said
	if f.Files == nil {
		return
	}
	v.Problem = ProblemMissing
	if files, best := f.Files.find([]byte(squash(v.Said)), func() string { return v.Said }); best == wholeFit {
		v.Normalized, v.Resolved, v.Problem = files[0], true, ""
	} else if allowNearMiss {
		if file, ok := f.Files.near(v.Said, v.Spoken); ok {
			v.Normalized, v.Resolved, v.Problem, v.NearMiss, v.Confidence = file, true, "", true, 0.85
		}
	}
}

func (f *Finder) guessFile(s *syntax.Sentence, from, to int) Value {
	v := pathAsSaid(s, from, to)
	v.Strength, v.Confidence = Guess, 0.6
	f.judge(&v, false)
	return v
}
