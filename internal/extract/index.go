package extract

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/intently/intently/internal/rewrite/spell"
)

// Files finds a workspace's files by any end of their path, however it is
// spoken. It is immutable.
type Files struct {
	paths []string
	// named has each end of each path, squashed, with and without its extension.
	named       map[string][]int32
	byExtension map[string][]stem
}

type stem struct {
	squashed string
	file     int32
}

// NewFiles indexes clean, relative paths with forward slashes.
func NewFiles(paths []string) *Files {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	f := &Files{paths: paths, named: make(map[string][]int32, 4*len(paths)), byExtension: map[string][]stem{}}
	for i, p := range paths {
		bare, extension := cutExtension(p)
		key, keyExtension := squash(p), squash(extension)
		for part := range strings.SplitSeq(bare, "/") {
			f.name(key, int32(i))
			f.name(strings.TrimSuffix(key, keyExtension), int32(i))
			key = strings.TrimPrefix(key, squash(part))
		}
		f.byExtension[keyExtension] = append(f.byExtension[keyExtension], stem{squash(path.Base(bare)), int32(i)})
	}
	return f
}

func (f *Files) name(key string, file int32) {
	if files := f.named[key]; key != "" && (len(files) == 0 || files[len(files)-1] != file) {
		f.named[key] = append(files, file)
	}
}

// Paths returns the indexed paths, sorted. The caller must not change them.
func (f *Files) Paths() []string { return f.paths }

// ending returns up to n files that have one of some extensions.
func (f *Files) ending(n int, extensions ...string) (found []string) {
	for i, extension := range extensions {
		for _, s := range f.byExtension[extension] {
			if extension == "" || slices.Contains(extensions[:i], extension) || len(found) == n {
				break
			}
			found = append(found, f.paths[s.file])
		}
	}
	return found
}

// cutExtension splits off the extension; ".gitignore" has none.
func cutExtension(p string) (bare, extension string) {
	extension = path.Ext(p)
	if extension == path.Base(p) {
		return p, ""
	}
	return p[:len(p)-len(extension)], extension
}

// squash keeps what can be heard of a name: its letters and digits.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if silent(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(s))
}

func silent(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }

// A fit says how well what was said names a file.
type fit uint8

const (
	noFit    fit = iota
	stemFit      // all but the extension
	looseFit     // but for case, spaces, _ and -
	endFit       // exactly the end of its path
	wholeFit     // exactly its path
)

// find returns the files that said names best. key is said, squashed.
func (f *Files) find(key []byte, said func() string) (found []string, best fit) {
	files := f.named[string(key)]
	if len(files) == 0 {
		return nil, noFit
	}
	name := said()
	for _, i := range files {
		switch got := fits(name, f.paths[i]); {
		case got > best:
			found, best = append(found[:0], f.paths[i]), got
		case got == best && got != noFit:
			found = append(found, f.paths[i])
		}
	}
	return found, best
}

func fits(said, file string) fit {
	said = strings.TrimPrefix(said, "./")
	switch bare, extension := cutExtension(file); {
	case said == file:
		return wholeFit
	case strings.HasSuffix(file, said) && file[len(file)-len(said)-1] == '/':
		return endFit
	case endsLike(file, said):
		return looseFit
	case extension != "" && endsLike(bare, said):
		return stemFit
	}
	return noFit
}

// endsLike reports whether said is an end of the path. A space may stand for
// any separator or none, but a dot or a slash has to be there.
func endsLike(file, said string) bool {
	f, s := []rune(strings.ToLower(norm.NFKC.String(file))), []rune(strings.ToLower(norm.NFKC.String(said)))
	gap := func(runes []rune) (rest []rune, hard string, spaced bool) {
		for len(runes) > 0 && silent(runes[len(runes)-1]) {
			if r := runes[len(runes)-1]; r == '.' || r == '/' {
				hard = string(r) + hard
			} else {
				spaced = spaced || r == ' '
			}
			runes = runes[:len(runes)-1]
		}
		return runes, hard, spaced
	}
	for {
		var hardF, hardS string
		var spaced bool
		f, hardF, _ = gap(f)
		s, hardS, spaced = gap(s)
		if len(s) == 0 {
			return (len(f) == 0 || strings.Contains(hardF, "/")) && strings.HasSuffix(hardF, hardS)
		}
		if len(f) == 0 || hardF != hardS && (hardS != "" || !spaced) || f[len(f)-1] != s[len(s)-1] {
			return false
		}
		f, s = f[:len(f)-1], s[:len(s)-1]
	}
}

// near returns the one file that said misspells, or mishears if it was spoken.
// Names with digits are left alone: v2 is no slip for v1.
func (f *Files) near(said string, spoken bool) (string, bool) {
	bare, extension := cutExtension(said)
	name := squash(path.Base(bare))
	if extension == "" || strings.ContainsAny(name, "0123456789") {
		return "", false
	}
	folder, _ := path.Split(said)
	found := ""
	for _, s := range f.byExtension[squash(extension)] {
		if gap := len(s.squashed) - len(name); gap < -2 || gap > 2 || s.squashed == "" || name == "" || s.squashed[0] != name[0] && s.squashed[len(s.squashed)-1] != name[len(name)-1] {
			continue
		}
		closeness := spell.Compare(name, s.squashed)
		if closeness == spell.Unrelated {
			closeness = spell.CompareLoosely(name, s.squashed)
		}
		if closeness == spell.Unrelated || closeness == spell.Sound && !spoken && len(name) < 4 || strings.ContainsAny(s.squashed, "0123456789") {
			continue
		}
		if file := f.paths[s.file]; folder == "" || endsLike(file, folder+path.Base(file)) {
			if found != "" {
				return "", false
			}
			found = file
		}
	}
	return found, found != ""
}
