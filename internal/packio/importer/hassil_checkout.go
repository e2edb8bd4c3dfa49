package importer

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/text"
)

// commonFile is what each language has in a checkout of Home Assistant's intents.
var commonFile = regexp.MustCompile(`^(|.*/)sentences/([a-z]{2,3}(?:[-_]\w+)*)/_common\.yaml$`)

// checkoutOf returns the checkout and the language, if root is one language's
// sentences. They can't be read without the rules and lists beside them.
func checkoutOf(fsys fs.FS, root string) (checkout, language string, ok bool) {
	common := path.Join(root, "_common.yaml")
	m := commonFile.FindStringSubmatch(common)
	if m == nil {
		return "", "", false
	}
	_, err := fs.Stat(fsys, common)
	_, errRules := fs.Stat(fsys, path.Join(m[1], "rules", m[2]))
	return path.Clean(m[1]), m[2], err == nil && errRules == nil
}

// oneLanguage keeps those of a checkout's files that a language needs. It returns
// the files of anything else as they are.
func oneLanguage(names []string, wanted string) ([]string, error) {
	checkouts := map[string]string{} // by language
	for _, name := range names {
		if m := commonFile.FindStringSubmatch(name); m != nil {
			checkouts[m[2]] = m[1]
		}
	}
	if len(checkouts) == 0 {
		return names, nil
	}
	languages := slices.Sorted(maps.Keys(checkouts))
	i := slices.IndexFunc(languages, func(l string) bool { return datafile.SameKey(l, wanted) })
	if i < 0 {
		i = slices.Index(languages, text.BaseLanguage(wanted))
	}
	switch {
	case wanted == "" && len(languages) == 1:
		i = 0
	case wanted == "":
		return nil, fmt.Errorf("there are sentences in several languages; choose one with --language: %s", strings.Join(languages, ", "))
	case i < 0:
		return nil, fmt.Errorf("there are no sentences in %.40q, only in %s", wanted, strings.Join(languages, ", "))
	}
	language := languages[i]
	return slices.DeleteFunc(names, func(name string) bool {
		inner, inside := strings.CutPrefix(name, checkouts[language])
		own := slices.ContainsFunc([]string{"sentences/", "rules/", "lists/"}, func(folder string) bool { return strings.HasPrefix(inner, folder+language+"/") })
		return !inside || !own && path.Dir(inner) != "lists" && inner != hassilCatalogue
	}), nil
}

// hassilCatalogue is the file that declares each intent's combinations of slots, for all languages.
const hassilCatalogue = "intents.yaml"

func isHassilCatalogue(f file) bool {
	return path.Base(f.name) == hassilCatalogue && slices.ContainsFunc(f.root.Members(), func(in *node) bool { return in.Get("slot_combinations") != nil })
}
