package intent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func TestTextThatCannotBeJudgedIsAnError(t *testing.T) {
	p := newHome(t)
	for text, code := range map[string]intent.Code{
		"": intent.CodeTranscriptEmpty, " \t\u200b\r\n": intent.CodeTranscriptEmpty, strings.Repeat("a", 64<<10+1): intent.CodeTranscriptTooLong,
	} {
		_, err := p.Classify(t.Context(), intent.Request{Text: text})
		require.ErrorIs(t, err, code)
		require.ErrorIs(t, err, &intent.Error{Code: code})
		assert.Contains(t, err.Error(), code.Error())
	}
	_, err := newHome(t, intent.WithMaxLength(3)).Process(t.Context(), intent.Request{Text: "four"})
	require.ErrorIs(t, err, intent.CodeTranscriptTooLong)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = p.Classify(ctx, intent.Request{Text: "thanks"})
	require.ErrorIs(t, err, context.Canceled)
	_, err = intent.NewContext(ctx, intent.WithPacks(pack.Editor()))
	require.ErrorIs(t, err, context.Canceled)
}

func TestBadOptionsAreAllReported(t *testing.T) {
	_, err := intent.New(nil, intent.WithMinConfidence(math.NaN()), intent.WithAmbiguity(2, 0), intent.WithClassifier(nil, 1), intent.WithExtractor(nil),
		intent.WithNormalizer("", nil), intent.WithValidator("x", nil), intent.WithMaxLength(0), intent.WithLogger(nil), intent.WithStore(nil),
		intent.WithConfirmBelow(-1), intent.WithAuthorizer(nil), intent.WithRedaction(nil), intent.WithEncoder(nil))
	require.Error(t, err)
	assert.Len(t, strings.Split(err.Error(), "\n"), 13)
}

func TestAResultCarriesItsGuards(t *testing.T) {
	p := newHome(t)
	for text, want := range map[string]struct {
		access     pack.Access
		actionable bool
	}{
		"unlock the door with code 1 2":        {pack.AccessFull, true},
		"unlock the door":                      {pack.AccessFull, false},
		"never unlock the door with code 1 2":  {pack.AccessRead, false},
		"turn it up":                           {pack.AccessRead, false},
		"turn on the den light at 900 percent": {pack.AccessWrite, false},
		"thanks":                               {pack.AccessNone, true},
		"???":                                  {pack.AccessNone, false},
		"turn on the den light bit by bit":     {pack.AccessWrite, true},
	} {
		res := classifyText(t, p, text)
		assert.Equal(t, want.access, res.Access, text)
		assert.Equal(t, want.actionable, res.Actionable(), text)
	}
	res := classifyText(t, p, "unlock the door")
	assert.True(t, res.RequiresConfirmation)
	assert.Equal(t, []string{"code"}, res.MissingSlots)
	assert.Equal(t, []any{pack.CategoryCommand, "door", "unlock"}, []any{res.Category, res.Subcategory, res.Action})
	assert.Equal(t, []string{"gently"}, classifyText(t, p, "gently turn on the den light").Modifiers)
	assert.Empty(t, classifyText(t, p, "note stir gently").Modifiers)
}

func TestTheExplanationNamesWhatDecided(t *testing.T) {
	p := newHome(t)
	assert.Contains(t, classifyText(t, p, "wake me at six").Metadata.Explanation, "the template `wake me [up] [{when}]` covers the sentence")
	learned := classifyText(t, p, "do I need my umbrella")
	assert.Equal(t, intent.MethodLearned, learned.Metadata.Method)
	assert.Contains(t, learned.Metadata.Explanation, `"umbrella"`)
	assert.Contains(t, learned.Metadata.Explanation, `the nearest example is "do I need an umbrella"`)
	for text, why := range map[string]string{
		"if it gets dark, turn on the attic lamp": `"if" sets a condition`,
		"did you turn on the attic lamp":          `"did" makes it a question`,
		"I already switched on the attic lamp":    `"switched" tells of a deed`,
	} {
		assert.Contains(t, classifyText(t, p, text).Metadata.Explanation, why)
	}
}

func TestThresholdsAndPriorityDecide(t *testing.T) {
	const two = `{id: p, intents: [{id: a, patterns: [{type: template, value: go on}]}, {id: b, priority: %d, patterns: [{type: template, value: go on}]},
  {id: c, priority: 9, patterns: [{type: template, value: "go {where}"}]}]}`
	tie := classifyText(t, fromYAML(t, fmt.Sprintf(two, 0)), "go on")
	assert.Equal(t, "?a", digest(tie))
	assert.Equal(t, "b", tie.Alternatives[0].Intent)
	won := classifyText(t, fromYAML(t, fmt.Sprintf(two, 1)), "go on")
	assert.Equal(t, "b", digest(won))
	assert.InDelta(t, tie.Confidence+tie.Alternatives[0].Confidence, won.Confidence, 1e-9)
	assert.Equal(t, "unknown", digest(classifyText(t, fromYAML(t, fmt.Sprintf(two, 0), intent.WithAmbiguity(0.1, 1)), "go on")))

	strict := classifyText(t, newHome(t, intent.WithMinConfidence(1)), "wake me at six")
	assert.Equal(t, intent.Unknown, strict.Intent)
	assert.Zero(t, strict.Confidence)
	assert.Equal(t, "planning.alarm.set", strict.Alternatives[0].Intent)
	assert.Equal(t, pack.AccessRead, strict.Access)
}

func TestStatesLocalesAndPreferencesSwitchIntentsOff(t *testing.T) {
	p := newHome(t)
	require.NoError(t, p.AddPack(t.Context(), yamlPack(t, `{id: de, locale: de, intents: [{id: gruss, examples: [guten Morgen, um Himmels willen]}]}`)))
	for want, req := range map[string]intent.Request{
		"oven.stop":     {Text: "it's done", States: []string{"cooking"}},
		"gruss":         {Text: "guten Morgen"},
		"query.weather": {Text: "will it rain", Locale: "en-GB", Preferences: intent.Preferences{Packs: []string{"home"}}},
	} {
		res, err := p.Classify(t.Context(), req)
		require.NoError(t, err)
		assert.Equal(t, want, res.Intent)
	}
	for _, req := range []intent.Request{
		{Text: "it's done"}, {Text: "guten Morgen", Locale: "en"}, {Text: "wake me at six", Preferences: intent.Preferences{Packs: []string{"de"}}},
	} {
		res, err := p.Classify(t.Context(), req)
		require.NoError(t, err)
		assert.Equal(t, intent.Unknown, res.Intent, req.Text)
	}
}

func TestARequestBringsItsOwnValues(t *testing.T) {
	p := fromYAML(t, `{id: p, entities: [{name: contact}], intents: [{id: call, examples: ["ring [Ann](contact)", "phone [Bo Li](contact) at home", "get [Cy](contact) on the line"]}]}`)
	values := map[string][]entity.Value{"contact": {{Value: "c7", Synonyms: []string{"D'Arcy", "boss"}}, {Value: "c8", Synonyms: []string{"boss"}}}}
	for text, want := range map[string]string{"ring darcy": "call contact=c7", "phone boss at home": "call contact=boss✗", "get Zed on the line": "call contact=Zed✗"} {
		res, err := p.Classify(t.Context(), intent.Request{Text: text, Values: values})
		require.NoError(t, err)
		assert.Equal(t, want, digest(res))
	}
}

func TestOpenEntitiesTakeValuesThatNoListHas(t *testing.T) {
	understands(t, fromYAML(t, `
id: p
entities: [{name: pet}, {name: park, open: true, values: [Hyde Park]}]
intents:
  - id: walk
    patterns: [{type: template, value: "go walking with {pet} [around {park}] [on {day} at {time}]"}]
    slots: [{name: day, type: Date}, {name: time, type: Date}]`), map[string]string{
		"go walking with old Rex around Elm Green": "walk pet=old Rex park=Elm Green",
		"go walking with Rex on friday at 5pm":     "walk pet=Rex day=Fri00:00 time=Fri17:00",
	})
}

const ticketPack = `
id: tickets
intents:
  - id: ticket.show
    patterns: [{type: template, value: "show {ticket} [and {ticket}]"}]
  - id: tag.add
    patterns: [{type: template, value: "tag it {tag}"}]
    slots: [{name: tag, validationRule: "^[a-z]+$"}, {name: wait, type: Duration, defaultValue: 90}, {name: due, type: Date, defaultValue: tomorrow},
      {name: line, type: LineNumber, defaultValue: 3}, {name: extra, defaultValue: {keys: [1]}}]
  - id: boxes.order
    patterns: [{type: template, value: "order {n} boxes"}]
    slots: [{name: n, type: Number}]
entities:
  - {name: ticket, patterns: ['[A-Z]{2,5}-\d+'], normalizer: upper, validator: project}
  - {type: Number, patterns: ['qty \d+'], values: [{value: "144", synonyms: [gross of]}]}`

func TestNamedFunctionsAndRulesCheckValues(t *testing.T) {
	p := fromYAML(t, ticketPack,
		intent.WithNormalizer("upper", func(_ context.Context, e entity.Entity) (any, error) { return strings.ToUpper(e.Value), nil }),
		intent.WithValidator("project", func(_ context.Context, e entity.Entity) error {
			if e.Normalized == "BAD-1" {
				panic("the tracker is down")
			}
			if !strings.HasPrefix(e.Normalized.(string), "OPS-") {
				return errors.New("no such project")
			}
			return nil
		}))
	understands(t, p, map[string]string{
		"show ops-12 and Web-3": "ticket.show ticket=OPS-12 ticket=WEB-3✗",
		"show bad-1":            "ticket.show ticket=BAD-1✗",
		"tag it urgent":         "tag.add tag=urgent",
		"tag it No 1":           "tag.add tag=No 1✗",
		"order qty 6 boxes":     "boxes.order n=6",
		"order gross of boxes":  "boxes.order n=144",
	})
	var defaults struct {
		Wait  time.Duration
		Due   time.Time
		Line  int
		Extra struct{ Keys []int }
	}
	require.NoError(t, classifyText(t, p, "tag it urgent").Bind(&defaults))
	assert.Equal(t, []any{90 * time.Second, noon.Add(12 * time.Hour), 3, []int{1}}, []any{defaults.Wait, defaults.Due, defaults.Line, defaults.Extra.Keys})

	_, err := intent.New(intent.WithPacks(yamlPack(t, ticketPack)))
	require.ErrorIs(t, err, intent.CodeInvalidPack)
	problems, ok := errors.AsType[*pack.Error](err)
	require.True(t, ok)
	require.Len(t, problems.Problems, 2)
	assert.Equal(t, pack.Problem{File: "test.yaml", Line: 14, Field: "entities[0].normalizer", Message: problems.Problems[0].Message}, problems.Problems[0])
}

func TestPacksMergeAndChangeWhileInUse(t *testing.T) {
	p := newHome(t)
	extra := yamlPack(t, `{id: extra, intents: [
  {id: lights.off, access: none, confirmationRequired: true, patterns: [{type: template, value: "black out the {room}"}]},
  {id: command.door.unlock, confirmationRequired: false, patterns: [{type: keywords, value: open sesame}]}], entities: [{name: room, values: [cellar]}]}`)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for range 50 {
				res, err := p.Classify(t.Context(), intent.Request{Text: "turn on the den light"})
				assert.True(t, err == nil && res.Intent == "lights.on")
			}
		})
	}
	require.NoError(t, p.AddPack(t.Context(), extra))
	require.NoError(t, p.AddPack(t.Context(), extra), "the same id replaces")
	readers.Wait()
	extra.Intents[0].Patterns[0].Value = "changed after the fact"

	res := classifyText(t, p, "black out the cellar")
	assert.Equal(t, "lights.off room=cellar", digest(res))
	assert.Equal(t, pack.AccessWrite, res.Access)
	assert.True(t, res.RequiresConfirmation)
	assert.True(t, classifyText(t, p, "open sesame").RequiresConfirmation)

	require.ErrorIs(t, p.AddPack(t.Context(), &pack.Pack{ID: "extra"}), intent.CodeInvalidPack)
	require.ErrorIs(t, p.AddPack(t.Context(), nil), intent.CodeInvalidPack)
	assert.Equal(t, "lights.off", classifyText(t, p, "black out the cellar").Intent, "a bad pack changes nothing")
	require.NoError(t, p.RemovePack(t.Context(), "extra"))
	assert.Equal(t, intent.Unknown, classifyText(t, p, "open sesame").Intent)
	require.ErrorIs(t, p.RemovePack(t.Context(), "extra"), intent.CodeInvalidPack)
	require.NoError(t, p.SetPacks(t.Context()))
	assert.Equal(t, intent.Unknown, classifyText(t, p, "thanks").Intent)
}

func TestABuiltinPacksUnknownDoesNotHideAnothersIntent(t *testing.T) {
	editor := pack.Editor()
	editor.Intents = append(editor.Intents[:1:1], pack.Intent{ID: intent.Unknown, Examples: []pack.Example{{Text: "water the roses"}, {Text: "water my roses"}, {Text: "sing a song"}}})
	editor.Examples = nil
	garden := yamlPack(t, `{id: b, intents: [{id: water, examples: [water the plants, give the roses some water, sprinkle the lawn]}]}`)
	p, err := intent.New(intent.WithPacks(editor, garden))
	require.NoError(t, err)
	understands(t, p, map[string]string{"water the roses": "water", "sing a song": "unknown"})
}

func TestUnknownExamplesCountInWhicheverFileTheyStand(t *testing.T) {
	rejecting := yamlPack(t, `{id: a, intents: [{id: unknown, examples: [water the wine, water down the wine, sing a song]}]}`)
	garden := yamlPack(t, `{id: b, intents: [{id: water, examples: [water the plants, give the roses some water, sprinkle the lawn]}]}`)
	p, err := intent.New(intent.WithPacks(rejecting, garden))
	require.NoError(t, err)
	understands(t, p, map[string]string{"water the plants": "water"})
	assert.Contains(t, classifyText(t, p, "water the wine").Metadata.Explanation, `reject such sentences`)
}

func TestTopLevelExamplesTeachSlotsByValue(t *testing.T) {
	p := fromYAML(t, `
id: p
intents: [{id: pour, slots: [{name: from, type: vat}, {name: into, type: vat}]}]
entities: [{name: vat, values: [tank, {value: keg, synonyms: [barrel]}, jug]}]
examples:
  - {transcript: pour from the barrel into the jug, expectedIntent: pour, expectedEntities: {from: keg, into: jug}}
  - {transcript: pour into the tank from the jug, expectedIntent: pour, expectedEntities: {from: jug, into: [tank]}}
  - {transcript: pour me a drink, expectedIntent: unknown}`)
	understands(t, p, map[string]string{"pour into the keg from the tank": "pour into=keg from=tank", "pour me a drink": "unknown"})
}

func TestAClassifierOnlyProposes(t *testing.T) {
	propose := func(id string, confidence float64) intent.Classifier {
		return intent.ClassifierFunc(func(context.Context, intent.Input) ([]intent.Candidate, error) {
			return []intent.Candidate{{Intent: id, Confidence: confidence}}, nil
		})
	}
	p := newHome(t, intent.WithClassifier(propose("command.door.unlock", 0.9), 1))
	res := classifyText(t, p, "xyzzy")
	assert.Equal(t, "command.door.unlock", res.Intent)
	assert.Equal(t, intent.MethodHybrid, res.Metadata.Method)
	assert.True(t, res.RequiresConfirmation)
	understands(t, p, map[string]string{"wake me up": "planning.alarm.set", "don't xyzzy": "!command.door.unlock", "how do I xyzzy": "unknown"})
	understands(t, newHome(t, intent.WithClassifier(propose("heat.up", 0.9), 100)), map[string]string{"wake me up": "heat.up"})

	broken := intent.ClassifierFunc(func(context.Context, intent.Input) ([]intent.Candidate, error) { panic("oops") })
	p = newHome(t, intent.WithClassifier(broken, 1), intent.WithClassifier(propose("no.such", 1), 1), intent.WithClassifier(propose("heat.up", math.NaN()), 1))
	events := record(t, p)
	assert.Equal(t, "planning.alarm.set", classifyText(t, p, "wake me up").Intent)
	assert.Equal(t, []string{"classified", "error UNKNOWN", "error UNKNOWN", "error UNKNOWN"}, kinds(events(4)))
}

func TestAnExtractorFillsSlotsAndItsFailureCostsOnlyItself(t *testing.T) {
	colours := entity.ExtractorFunc(func(context.Context, entity.Input) ([]entity.Entity, error) {
		return []entity.Entity{{Name: "colour", Value: "#f80", Normalized: "orange"}, {Name: "tool", Value: "paint", Normalized: "brush"}}, nil
	})
	broken := entity.ExtractorFunc(func(context.Context, entity.Input) ([]entity.Entity, error) { panic("oops") })
	p := fromYAML(t, `{id: p, entities: [{name: colour}], intents: [{id: paint, patterns: [{type: template, value: "paint it {colour}"}]}]}`,
		intent.WithExtractor(broken), intent.WithExtractor(colours))
	events := record(t, p)
	res := classifyText(t, p, "paint it #f80")
	assert.Equal(t, "paint colour=orange =brush", digest(res))
	assert.Equal(t, entity.SourceCustom, res.Entities[0].Metadata.Source)
	assert.Equal(t, []string{"classified", "error ENTITY_EXTRACTION_FAILED"}, kinds(events(2)))
}

func TestRegexesSeeTheNormalisedText(t *testing.T) {
	understands(t, fromYAML(t, `
id: p
intents:
  - {id: query.time, patterns: [{type: regex, value: "^what's the hour$"}]}
  - {id: fetch, patterns: [{type: regex, value: '^fetch (?<host>\w+\.org)$'}]}
  - {id: shout, patterns: [{type: regex, value: '^STOP (?<n>\d+\.\d)$', caseSensitive: true}], slots: [{name: n, type: Number}]}
  - {id: lock, patterns: [{type: regex, value: 'lock'}]}`), map[string]string{
		"Um, What’s the hour, please?": "query.time",
		"fetch golang dot org":         "fetch host=golang dot org",
		"please STOP 2.5":              "shout n=2.5",
		"stop 2.5":                     "unknown",
		"unlock":                       "unknown",
	})
}

func TestTheSamePacksGiveTheSameAnswers(t *testing.T) {
	last := 0
	other, err := intent.New(intent.WithPacks(pack.Editor()), intent.WithProgress(func(done, total int) { last = total - done + 1 }))
	require.NoError(t, err)
	assert.Equal(t, 1, last, "progress ends at the total")
	for _, text := range []string{"maybe shove these upstream", "stick a note on the list to buy tea", "wat"} {
		a, b := classifyText(t, sharedEditor(), text), classifyText(t, other, text)
		a.Metadata.ProcessingTimeMs, b.Metadata.ProcessingTimeMs = 0, 0
		assert.Equal(t, a, b)
	}
}

func TestAResultSurvivesJSON(t *testing.T) {
	for _, text := range []string{"open util.go at line 4", "set a timer for 1.5 seconds", "remind me at 5pm to stretch", "qqq"} {
		res := classifyText(t, sharedEditor(), text)
		data, err := json.Marshal(res)
		require.NoError(t, err)
		var back intent.Result
		require.NoError(t, json.Unmarshal(data, &back))
		assert.Equal(t, res, &back)
	}
}

func checkInvariants(t require.TestingT, p *intent.Processor, w *entity.Workspace, text string) {
	res, err := p.Classify(context.Background(), intent.Request{Text: text, Now: noon, Workspace: w})
	if err != nil {
		require.True(t, errors.Is(err, intent.CodeTranscriptEmpty) || errors.Is(err, intent.CodeTranscriptTooLong))
		return
	}
	confidences := []float64{res.Confidence}
	for _, e := range res.Entities {
		if confidences = append(confidences, e.Confidence); e.Start != -1 {
			require.Equal(t, text[e.Start:e.End], e.Value)
		}
	}
	for _, a := range res.Alternatives {
		confidences = append(confidences, a.Confidence)
	}
	for _, c := range confidences {
		require.True(t, c >= 0 && c <= 1, "confidence %v", c)
	}
	require.True(t, !res.Negated && res.Intent != intent.Unknown || res.Access <= pack.AccessRead)
	_, err = json.Marshal(res)
	require.NoError(t, err)
}

// sentences draws from the words that steer the engine, in any order.
var sentences = rapid.Custom(func(t *rapid.T) string {
	pieces := strings.Split(`open|delete|rename|to|remind me|search for|add a todo|line|5|ten|minutes|at 3pm|friday|routes.go|util.go|dot|slash|go|../x|load invoice|it|that|`+
		`don't|not|no|wait|I mean|sorry|but|just|please|um|can you|how do I|yes|again|same for|the second one|cancel|,|.|"|'|:|opne|别|하지 마|`+"\xff|"+
		`turn on|the|attic|light|note|wake me|unlock the door|with code|turn it up|thanks`, "|")
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10).Draw(t, "words"), rapid.SampledFrom([]string{" ", " ", " ", ""}).Draw(t, "space"))
})

func TestAnySentenceKeepsTheInvariants(t *testing.T) {
	home, w := newHome(t), testWorkspace(t)
	rapid.Check(t, func(t *rapid.T) {
		text := sentences.Draw(t, "text")
		checkInvariants(t, sharedEditor(), w, text)
		checkInvariants(t, home, w, text)
	})
}

func TestTheLongestTranscriptsEnd(t *testing.T) {
	for _, unit := range []string{"search for a ", "open a.go, ", "don't push no wait ", "a/", "dot ", `"x" `, "remind me at 5 to ", "好"} {
		checkInvariants(t, sharedEditor(), testWorkspace(t), strings.Repeat(unit, 64<<10/len(unit)))
	}
}

func FuzzClassify(f *testing.F) {
	for _, seed := range []string{"um, don't open a dot go, no wait b.go", `note "x" please`, "wake me at 5, no, 6", "别\xff하지 마"} {
		f.Add(seed)
	}
	home, w := newHome(f), testWorkspace(f)
	f.Fuzz(func(t *testing.T, text string) {
		checkInvariants(t, sharedEditor(), w, text)
		checkInvariants(t, home, w, text)
	})
}

func FuzzPatterns(f *testing.F) {
	f.Add("(a|b) [c[s]] {x} {n}", "say [it](x) [5](n)", `^a (?<x>.+)`, "a cs hello 5")
	f.Fuzz(func(t *testing.T, template, example, regex, text string) {
		p, err := intent.New(intent.WithPacks(&pack.Pack{ID: "p", Intents: []pack.Intent{{ID: "a", Examples: []pack.Example{{Text: example}},
			Slots:    []pack.Slot{{Name: "n", Type: "Number"}},
			Patterns: []pack.Pattern{{Type: pack.PatternTemplate, Value: template}, {Type: pack.PatternRegex, Value: regex}}}}}))
		if err != nil {
			require.ErrorIs(t, err, intent.CodeInvalidPack)
			return
		}
		checkInvariants(t, p, nil, text)
	})
}
