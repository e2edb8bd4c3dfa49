package template

import (
	"fmt"
	"strings"
)

// A Capture is {slot}, or {type:slot}, which reads the words as another type than the slot's.
type Capture struct{ Slot, Type string }

// A Fixed is {slot=value} or {slot=[one, another]}. It takes no words.
type Fixed struct {
	Slot, Value string
	List        []string // in place of Value
}

// braces reads what stands between "{" and "}".
func braces(inner string) (*Node, error) {
	name, value, isFixed := strings.Cut(inner, "=")
	n := &Node{}
	if colon := strings.LastIndexByte(name, ':'); colon >= 0 && !isFixed {
		if n.Type, name = strings.TrimSpace(name[:colon]), name[colon+1:]; n.Type == "" {
			return nil, fmt.Errorf("{%s} has no type before the colon", inner)
		}
	}
	if name = strings.TrimSpace(name); !ValidSlotName(name) {
		return nil, fmt.Errorf("%q is no slot name: use letters, digits and _", name)
	}
	if !isFixed {
		n.Slot = name
		return n, nil
	}
	n.Fixed = &Fixed{Slot: name, Value: strings.TrimSpace(value)}
	if list, isList := strings.CutPrefix(n.Fixed.Value, "["); isList && strings.HasSuffix(list, "]") {
		n.Fixed.Value = ""
		for item := range strings.SplitSeq(strings.TrimSuffix(list, "]"), ",") {
			if item = strings.TrimSpace(item); item != "" {
				n.Fixed.List = append(n.Fixed.List, item)
			}
		}
	}
	if n.Fixed.Value == "" && n.Fixed.List == nil {
		return nil, fmt.Errorf("{%s} has no value", inner)
	}
	return n, nil
}

// String spells f as it stands in a template.
func (f Fixed) String() string {
	if f.List != nil {
		return "{" + f.Slot + "=[" + strings.Join(f.List, ", ") + "]}"
	}
	return "{" + f.Slot + "=" + f.Value + "}"
}
