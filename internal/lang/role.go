package lang

import "strings"

// A Role is a set of things that a phrase can do. data/en/words.txt explains each.
type Role uint64

// The roles, in the order of roleNames.
const (
	Hesitation Role = 1 << iota
	Opener
	Social
	Interjection
	Filler
	Closing
	Afterthought
	Common
	Negator
	ClauseNegator
	FinalNegator
	NoNegator
	Waivable
	Waiver
	Denial
	FinalDenial
	Subject
	Postponement
	Connector
	Contrast
	Correction
	WeakCorrection
	Question
	AboutQuestion
	FinalQuestion
	FinalAboutQuestion
	NoQuestion
	Reporter
	Inflection
	Past
	Determiner
	Condition
	NoCondition
	Universal
	Exception
	Later
	Sequel
	Urge
	Conjunction
	Through
	Yes
	No
	Cancel
	Again
	SameFor
	FollowUp
	Pronoun
	ActiveFile
	EarlierFile
	AnswerLead
	Last
	LineCue
	NameCue
	FileCue
	LanguageCue
	Correctable
)

var roleNames = strings.Fields(`hesitation opener social interjection filler closing afterthought common
	negator clause-negator final-negator no-negator waivable waiver denial final-denial subject postponement connector contrast
	correction weak-correction question about-question final-question final-about-question no-question
	reporter inflection past determiner condition no-condition universal exception later sequel urge conjunction through
	yes no cancel again same-for follow-up pronoun active-file earlier-file answer-lead last
	line-cue name-cue file-cue language-cue correctable`)
