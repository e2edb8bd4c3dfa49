package importer

import (
	"errors"
	"path"
	"slices"
	"strings"
)

const useATable = `put each phrase and its intent in a CSV with the columns "text" and "intent", and import that`

var (
	errMarkdown = errors.New(`markdown is not imported; for Rasa 1, run "rasa data convert nlu" first`)
	errLU       = errors.New(`this is the .lu format of LUIS and the Bot Framework; make JSON of it with "bf luis:convert", and import that`)
)

// otherTool returns advice if the file is the export of a tool that isn't read.
func otherTool(f file) string {
	about := f.root.Get("metadata")
	switch {
	case f.root.Get("defaultLanguageCode") != nil && strings.EqualFold(path.Base(f.name), "agent.json"),
		f.root.Get("trainingPhrases") != nil, f.root.Get("numTrainingPhrases") != nil:
		return "this is an export of Dialogflow CX, and only Dialogflow ES is imported; " + useATable
	case about.Get("importType").String() == "LEX", about.Get("fileFormat").String() == "LexJson", hasLexUtterances(f.root):
		return "this is an export of Amazon Lex, which is not imported; " + useATable
	}
	return ""
}

func hasLexUtterances(n *node) bool {
	return n.Get("sampleUtterances") != nil || slices.ContainsFunc(all(n, "intents"), hasLexUtterances)
}

// explain says why no format was found.
func (s *source) explain(root string) *Failure {
	message := "found nothing to import; the formats are Rasa nlu.yml, LUIS or Azure CLU JSON, a Dialogflow ES folder or zip, " +
		"an Alexa interaction model, a Snips dataset, hassil sentences, and a CSV or TSV of text and intent"
	for _, f := range s.files {
		switch {
		case otherTool(f) != "":
			return &Failure{Notes: []Note{{File: root, Message: otherTool(f)}}}
		case f.root.Get("id") != nil && f.root.Get("intents") != nil:
			message = "this is a pack already, and needs no importing"
		case f.root.Get("rasa_nlu_data") != nil:
			message = `this is the JSON of Rasa 1; run "rasa data convert nlu" first`
		case isDialogflowAgent(f):
			message = "found no intents of Dialogflow; give the whole folder or zip, with intents/ and entities/"
		case isRasaPart(f) && f.root.Get("intents") != nil:
			message = "this is Rasa's domain, which has no examples; give the project's folder, or its nlu.yml"
		}
	}
	return &Failure{Notes: append(s.unread, Note{File: root, Message: message})}
}
