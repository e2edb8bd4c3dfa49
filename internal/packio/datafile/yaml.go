package datafile

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML reads one document, with its aliases and merge keys resolved. An empty
// file gives nil.
func YAML(text string) (*Node, error) {
	documents, err := YAMLDocuments(text)
	switch {
	case err != nil || len(documents.Items) == 0:
		return nil, err
	case len(documents.Items) > 1:
		return nil, errorf(documents.Items[1].Line, `a second YAML document follows "---"; give each its own file`)
	}
	return documents.Items[0], nil
}

// YAMLDocuments returns a List of the documents that aren't empty.
func YAMLDocuments(text string) (*Node, error) {
	if err := countYAML(text); err != nil {
		return nil, err
	}
	root, err := readYAML(text, false)
	// The parser follows YAML 1.1, where {prompt: Which room?} is an error.
	if _, refused := errors.AsType[*Error](err); err != nil && !refused && strings.Contains(text, "?") && !strings.Contains(text, maskedMark) {
		text = strings.ReplaceAll(text, "?", maskedMark)
		root, err = readYAML(text, true)
	}
	if _, refused := errors.AsType[*Error](err); err != nil && !refused {
		return nil, explainYAML(text, err)
	}
	return root, err
}

// maskedMark, a private character, hides a question mark from the parser.
const maskedMark = "\U0010FFFD"

func readYAML(text string, masked bool) (*Node, error) {
	root := &Node{Kind: List}
	var r yamlReader
	for dec := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, err
		}
		if masked {
			unmask(&doc)
		}
		n, err := r.convert(doc.Content[0], 0)
		if err != nil {
			return nil, err
		}
		if n.Kind != Null {
			root.Items = append(root.Items, n)
		}
	}
}

func unmask(y *yaml.Node) {
	y.Value = strings.ReplaceAll(y.Value, maskedMark, "?")
	for _, child := range y.Content {
		unmask(child)
	}
}

// countYAML refuses a text that may hold more than MaxNodes values, before the
// parser spends memory on them. Every value needs one of a few separators.
func countYAML(text string) error {
	count := 0
	for _, separator := range []string{",", "[", "{", ":", "- ", "-\n", "-\t", "? ", "?\n", "?\t"} {
		count += strings.Count(text, separator)
	}
	if count > MaxNodes {
		return tooMany(0)
	}
	return nil
}

type yamlReader struct {
	arena
	aliasLine             int // of the outermost alias being copied, else 0
	aliased, aliasedBytes int
}

func (r *yamlReader) convert(y *yaml.Node, depth int) (*Node, error) {
	if y.Kind == yaml.AliasNode {
		if r.aliasLine == 0 {
			r.aliasLine = y.Line
			defer func() { r.aliasLine = 0 }()
		}
		y = y.Alias
	}
	if err := r.charge(y); err != nil {
		return nil, err
	}
	n, err := r.node(Node{Line: y.Line})
	switch {
	case err != nil:
		return nil, err
	case y.Kind == yaml.ScalarNode:
		return n, scalar(n, y)
	case depth >= MaxDepth: // also an alias inside its own anchor
		return nil, tooDeep(y.Line)
	case y.Kind == yaml.MappingNode:
		return n, r.mapping(n, y, depth+1)
	}
	n.Kind, n.Items = List, make([]*Node, len(y.Content))
	for i, item := range y.Content {
		if n.Items[i], err = r.convert(item, depth+1); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// charge counts what aliases repeat: a few lines can stand for billions of values.
func (r *yamlReader) charge(y *yaml.Node) error {
	if r.aliasLine == 0 {
		return nil
	}
	r.aliased++
	r.aliasedBytes += len(y.Value)
	if r.aliased > MaxAliased || r.aliasedBytes > MaxSize {
		return errorf(r.aliasLine, "aliases repeat more than %d values or %d MiB", MaxAliased, MaxSize>>20)
	}
	return nil
}

func scalar(n *Node, y *yaml.Node) error {
	n.Kind, n.Text, n.Block = String, y.Value, y.Style&yaml.LiteralStyle != 0
	switch tag := y.ShortTag(); tag {
	case "!!null":
		if n.Kind = Null; n.Text == "~" {
			n.Text = ""
		}
	case "!!bool":
		n.Kind = Bool
	case "!!int", "!!float":
		if _, ok := n.Float(); ok {
			n.Kind = Number
		}
	default:
		if !strings.HasPrefix(tag, "!!") {
			return errorf(y.Line, `YAML reads %.24q as a tag; put text that starts with "!" in quotes`, tag)
		}
	}
	return nil
}

func (r *yamlReader) mapping(n *Node, y *yaml.Node, depth int) error {
	n.Kind = Map
	var merged []*Node
	for i := 0; i+1 < len(y.Content); i += 2 {
		key := y.Content[i]
		if key.Kind != yaml.ScalarNode {
			return errorf(key.Line, `a field's name must be plain text; put text that starts with "[", "{" or "*" in quotes`)
		}
		if err := r.charge(key); err != nil {
			return err
		}
		member, err := r.convert(y.Content[i+1], depth)
		if err != nil {
			return err
		}
		if key.Tag != "!!merge" {
			member.Key, member.Line = key.Value, key.Line
			n.Items = append(n.Items, member)
			continue
		}
		for _, source := range member.Each() {
			if source.Kind != Map {
				return errorf(key.Line, `"<<" merges maps, not %s`, source.Kind)
			}
			merged = append(merged, source.Items...)
		}
	}
	if merged == nil {
		return nil
	}
	taken := map[string]bool{}
	for _, member := range n.Items {
		taken[member.Key] = true
	}
	for _, member := range merged {
		if !taken[member.Key] {
			taken[member.Key], n.Items = true, append(n.Items, member)
		}
	}
	return nil
}

var (
	yamlMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	// bracketFirst is a sentence that opens with a slot or an option, which YAML takes for a list or a map.
	bracketFirst = regexp.MustCompile(`(?:^\s*- +|: +)(?:\[[^\[\]]*\]|\{[^{}]*\}) *[^\s,\]}#]`)
)

// explainYAML finds the line at fault, since the parser often names the start
// of the enclosing block instead, and adds the likely cause.
func explainYAML(text string, err error) error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	message := parts[2]
	if strings.Contains(message, "exceeded max depth") {
		return tooDeep(line)
	}
	lines := strings.SplitAfter(text, "\n")
	line = faultyLine(lines, line, err)
	switch source := lines[line-1]; {
	case strings.HasPrefix(strings.TrimLeft(source, " "), "\t"):
		message += "; indent with spaces, not tabs"
	case strings.HasPrefix(source, "```"):
		message += fenceHint
	case strings.Contains(strings.Join(lines[max(line-2, 0):line], ""), "\u00a0"):
		message += "; a no-break space on this line or the one before may stand for a plain one"
	case bracketFirst.MatchString(source):
		message += `; put text that starts with "[" or "{" in quotes`
	case strings.Contains(message, "unknown escape"):
		message += "; put a regex in single quotes"
	case strings.Contains(message, "mapping values are not allowed"):
		message += `; check the indentation, and put text that holds ": " in quotes`
	case strings.Contains(message, "expected key"), strings.Contains(message, "expected '-'"):
		message += "; check the indentation and the quotes"
	}
	return errorf(line, "invalid YAML: %s", message)
}

// faultyLine bisects for the shortest run of lines that fails as the whole
// text does. A large file keeps the parser's line, to keep the refusal quick.
func faultyLine(lines []string, reported int, failure error) int {
	low, high := min(max(reported, 1), len(lines)), len(lines)
	if high > 20_000 || len(strings.Join(lines, "")) > 1<<20 {
		return low
	}
	for low < high {
		middle := (low + high) / 2
		var err error
		for dec := yaml.NewDecoder(strings.NewReader(strings.Join(lines[:middle], ""))); err == nil; {
			err = dec.Decode(new(yaml.Node))
		}
		if err.Error() == failure.Error() {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
