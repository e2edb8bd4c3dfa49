package frame

// HintDefault is the ContextHint of a slot's default value.
const HintDefault = "the slot's default"

// HintFixed is the ContextHint of a value that a template fixes, as {domain=fan} does.
const HintFixed = "fixed by a template"

// The ValidationErrors that the dialog words in the user's language.
const (
	// ProblemRival is on each of several values that were said for a slot that takes one.
	ProblemRival    = "several values were said, and the request takes one"
	ProblemUnlisted = "this is not one of the known values"
	// ProblemRange and ProblemShape are followed by the slot's validation rule.
	ProblemRange = "the value must be in the range "
	ProblemShape = "the value must match "
)
