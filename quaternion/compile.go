package quaternion

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/intently/intently/quaternion/internal/lexicon"
)

// A role is a set of parts that a word can play. docs/quaternion.md explains each.
type role uint32

const (
	neutral role = 1 << iota
	lead
	negation
	retraction
	conjunction
	contrast
	question
	auxiliary
	relative
	preposition
	determiner
	reference
	followUp
	noun
	general
	inspect
	fault
	anywhere
	outlook
	hedge
	novelty
	plural
	implied
	topic
	unit
	document
	target
	isVerb // the rest are set by the compiler
	isCue
	isEntity
	opener   // the first part of a split verb
	particle // the second
)

var roleNames = names{"role", []string{
	"neutral", "lead", "negation", "retraction", "conjunction", "contrast", "question", "auxiliary", "relative",
	"preposition", "determiner", "reference", "followUp", "noun", "general", "inspect", "fault", "anywhere",
	"outlook", "hedge", "novelty", "plural", "implied", "topic", "unit", "document", "target",
}}

// A sense is all that the vocabularies say of one word or phrase.
type sense struct {
	entity     entityName
	roles      role
	verb, cue  Action
	attributes Attribute
	headFirst  bool
}

// A split is the senses of the two parts of a verb such as "take ... off".
type split [2]uint32

// A compiler turns vocabularies into an Encoder's tables.
type compiler struct {
	words    *lexicon.Lexicon
	senses   []sense // by the lexicon's values; the first is that of unknown words
	own      uint32  // the first sense of the vocabulary being read
	splits   map[split]Action
	plurals  map[string]string
	problems []error
	place    string
}

func compile(vocabularies []Vocabulary) (*Encoder, error) {
	c := compiler{senses: make([]sense, 1), splits: map[split]Action{}, plurals: map[string]string{}}
	var prefixes, suffixes []string
	for _, v := range vocabularies {
		prefixes, suffixes = append(prefixes, v.Prefixes...), append(suffixes, v.Suffixes...)
		maps.Copy(c.plurals, v.Plurals)
	}
	c.words = lexicon.New(prefixes, suffixes)
	for i, v := range vocabularies {
		c.own, c.place = uint32(len(c.senses)), fmt.Sprintf("quaternion: vocabulary %d", i+1)
		c.read(v)
	}
	if err := errors.Join(c.problems...); err != nil {
		return nil, err
	}
	for _, v := range vocabularies {
		c.addSlips(v)
	}
	return &Encoder{c.words, c.senses, c.splits}, nil
}

func (c *compiler) read(v Vocabulary) {
	c.readActions("actions", v.Actions, isVerb, func(s *sense) *Action { return &s.verb })
	c.readActions("cues", v.Cues, isCue, func(s *sense) *Action { return &s.cue })
	for _, attribute := range sortedKeys(v.Attributes) {
		c.each("attributes."+attribute.String(), v.Attributes[attribute], func(_ string, s *sense) { s.attributes |= attribute })
	}
	for _, name := range sortedKeys(v.Roles) {
		var bit uint8
		if roleNames.parse(name, &bit) != nil {
			c.fail("roles", "there is no role %q; choose from %s", name, strings.Join(roleNames.list, ", "))
		}
		c.each("roles."+name, v.Roles[name], func(_ string, s *sense) { s.roles |= 1 << bit })
	}
	for _, name := range sortedKeys(v.Entities) {
		if strings.TrimSpace(name) == "" {
			c.fail("entities", "an entity has no name")
		}
		list, entity := "entities."+name, unique.Make(name)
		c.each(list, v.Entities[name], func(entry string, s *sense) {
			if s.roles&isEntity != 0 && s.entity != entity {
				c.fail(list, "%q already means %s", entry, s.entity.Value())
			}
			s.entity, s.roles, s.headFirst = entity, s.roles|isEntity, v.HeadFirst
		})
	}
	for _, name := range sortedKeys(v.Entities) {
		for _, entry := range v.Entities[name] {
			c.addPlural(entry)
		}
	}
}

func (c *compiler) readActions(field string, lists map[Action][]string, flag role, of func(*sense) *Action) {
	for _, action := range sortedKeys(lists) {
		list := field + "." + action.String()
		if action > Delete {
			c.fail(list, "there is no such action")
		}
		var whole []string
		for _, entry := range lists[action] {
			if first, second, ok := strings.Cut(entry, "..."); ok && flag == isVerb {
				c.splits[split{c.part(list, first, opener), c.part(list, second, particle)}] = action
			} else {
				whole = append(whole, entry)
			}
		}
		c.each(list, whole, func(entry string, s *sense) {
			if s.roles&flag != 0 && *of(s) != action {
				c.fail(list, "%q already means %s", entry, *of(s))
			}
			*of(s), s.roles = action, s.roles|flag
		})
	}
}

// part marks one half of a split verb. The word keeps the meaning it has, so
// that adding "check ... out" doesn't take "check" from an earlier vocabulary.
func (c *compiler) part(list, entry string, half role) uint32 {
	key, err := c.words.Add(entry)
	if err != nil {
		c.fail(list, "half of a split verb, %q, can never match: %v", entry, err)
		return 0
	}
	if c.words.Get(key) == 0 {
		c.define(key, sense{})
	}
	c.senses[c.words.Get(key)].roles |= half
	return c.words.Get(key)
}

// each hands over the sense of every entry. What an earlier vocabulary said of
// it is forgotten.
func (c *compiler) each(list string, entries []string, edit func(entry string, s *sense)) {
	for _, entry := range entries {
		key, err := c.words.Add(entry)
		if err != nil {
			c.fail(list, "%q can never match: %v", entry, err)
			continue
		}
		if c.words.Get(key) < c.own {
			c.define(key, sense{})
		}
		edit(entry, &c.senses[c.words.Get(key)])
	}
}

func (c *compiler) define(key lexicon.Key, s sense) {
	c.words.Set(key, uint32(len(c.senses)))
	c.senses = append(c.senses, s)
}

// addPlural gives a noun's plural the noun's meaning, unless it has its own.
func (c *compiler) addPlural(entry string) {
	singular, err := c.words.Add(entry)
	if err != nil {
		return // already reported
	}
	s := c.senses[c.words.Get(singular)]
	s.roles = s.roles&^(isVerb|noun) | plural
	if key, err := c.words.Add(c.pluralOf(entry)); err == nil && c.words.Get(key) < c.own {
		c.define(key, s)
	}
}

func (c *compiler) pluralOf(entry string) string {
	entry = strings.ToLower(strings.TrimSpace(entry))
	for i := range len(entry) + 1 {
		if ending, ok := c.plurals[entry[i:]]; ok {
			return entry[:i] + ending
		}
	}
	return entry
}

// addSlips lets an entity's own name be typed with an inner letter dropped,
// doubled or swapped. Synonyms get no such help: among so many words, one's
// slip is another's spelling ("contract", "contact").
func (c *compiler) addSlips(v Vocabulary) {
	const shortest, longest = 6, 20
	for _, name := range sortedKeys(v.Entities) {
		if !slices.Contains(v.Entities[name], name) {
			continue
		}
		for _, word := range []string{name, c.pluralOf(name)} {
			key, err := c.words.Add(word)
			w := []rune(word)
			if err != nil || len(w) < shortest || len(w) > longest {
				continue
			}
			for i := 1; i < len(w)-1; i++ {
				for _, slip := range [][]rune{
					slices.Concat(w[:i], w[i+1:]),
					slices.Concat(w[:i+1], w[i:]),
					slices.Concat(w[:i], []rune{w[i+1], w[i]}, w[i+2:]),
				} {
					if k, err := c.words.Add(string(slip)); err == nil && c.words.Get(k) == 0 {
						c.words.Set(k, c.words.Get(key))
					}
				}
			}
		}
	}
}

func (c *compiler) fail(list, format string, args ...any) {
	c.problems = append(c.problems, fmt.Errorf("%s: %s: %s", c.place, list, fmt.Sprintf(format, args...)))
}

func sortedKeys[K ~string | ~uint8](m map[K][]string) []K { return slices.Sorted(maps.Keys(m)) }
