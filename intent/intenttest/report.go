package intenttest

import "github.com/intently/intently/pack"

// A Report says how well cases were understood. Shares are from 0 to 1. A case
// is in scope unless it expects unknown. It marshals to JSON.
type Report struct {
	Cases int `json:"cases"`
	// Folds is the number of folds if the cases were cross-validated.
	Folds int `json:"folds,omitempty"`
	// Packs, Files and MinConfidence say what was measured, on which files of
	// cases and with which threshold. The caller may set them for the reader.
	Packs         []string `json:"packs,omitempty"`
	Files         []string `json:"files,omitempty"`
	MinConfidence *float64 `json:"minConfidence,omitempty"`
	// Exact is the share of cases that got all that they say: the intent, the
	// slots, the negation, and what runs.
	Exact float64 `json:"exact"`
	// WrongActions is the share in which, with no question, a command runs that
	// wasn't asked for, or with other values, or without the rest of the sentence.
	WrongActions float64 `json:"wrongActions"`
	// Changes is set by CompareWith.
	Changes *Changes `json:"changes,omitempty"`
	// Accuracy is the share that got their intent, unknown included, and Wrong
	// the share that got another, and not unknown. These and the figures below
	// leave out dialogs, and cases that only say that nothing runs.
	Accuracy float64 `json:"accuracy"`
	Wrong    float64 `json:"wrong"`
	// Top1 is the share of cases in scope whose best guess is right, however
	// unsure. CalibrationError is the mean gap between that and the guess's
	// confidence, in ten bins.
	Top1             float64 `json:"top1"`
	CalibrationError float64 `json:"calibrationError"`
	// OutOfScope is nil if no case expects unknown.
	OutOfScope *OutOfScope `json:"outOfScope,omitempty"`
	// AllSlots scores the values of all slots together. It is nil if no case expects one.
	AllSlots *Score `json:"allSlots,omitempty"`
	// Intents and Slots have the lowest F1 first.
	Intents []Score `json:"intents"`
	Slots   []Score `json:"slots"`
	// Confusions are the confusion matrix off its diagonal, the most frequent first.
	Confusions []Confusion `json:"confusions"`
	// Thresholds go from 0 to 0.95 in steps of 0.05.
	Thresholds []Threshold `json:"thresholds"`
	// Misses are the cases that are not exact: wrong intents, the surest
	// first, then those left unknown, then those with a wrong slot, then the rest.
	Misses []Miss `json:"misses"`
	// Passed has a fingerprint of each exact case, for CompareWith.
	Passed []string `json:"passed"`
}

// OutOfScope is about the cases that expect unknown.
type OutOfScope struct {
	Cases    int     `json:"cases"`
	Rejected float64 `json:"rejected"`
	// AUROC is the chance that the best guess is surer for a case in scope than
	// for one of these. It is 0 if no case is in scope.
	AUROC float64 `json:"auroc"`
}

// A Score is how well one intent or slot was found.
type Score struct {
	Name      string  `json:"name,omitempty"`
	Expected  int     `json:"expected"`
	Found     int     `json:"found"`
	Right     int     `json:"right"`
	Precision float64 `json:"precision"` // Right of Found
	Recall    float64 `json:"recall"`    // Right of Expected
	F1        float64 `json:"f1"`
}

// A Confusion counts the cases of one intent that got another.
type Confusion struct {
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Count    int    `json:"count"`
}

// A Threshold counts what would become of the cases with [intent.WithMinConfidence].
type Threshold struct {
	MinConfidence float64 `json:"minConfidence"`
	Right         int     `json:"right"`    // accepted as the expected intent
	Wrong         int     `json:"wrong"`    // accepted as another
	Missed        int     `json:"missed"`   // unknown, though in scope
	Rejected      int     `json:"rejected"` // unknown, as expected
}

// A Miss is a case that is not exact.
type Miss struct {
	Case       pack.Case `json:"case"`
	Got        string    `json:"got"`
	Confidence float64   `json:"confidence"`
	// Faults says what differs, and Explanation what decided the intent.
	Faults      []string `json:"faults"`
	Explanation string   `json:"explanation"`
	// WrongAction is true if it counts in Report.WrongActions.
	WrongAction bool `json:"wrongAction,omitempty"`
}
