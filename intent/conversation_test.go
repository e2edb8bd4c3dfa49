package intent_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func kennel(t testing.TB) *pack.Pack {
	t.Helper()
	packs, err := pack.Load("testdata/kennel.yaml")
	require.NoError(t, err)
	return packs[0]
}

func newKennel(t testing.TB, options ...intent.Option) *intent.Processor {
	t.Helper()
	p, err := intent.New(append(options, intent.WithPacks(kennel(t)))...)
	require.NoError(t, err)
	return p
}

// summary writes each part of a reply: a question's status and slot, or else its
// status, and for one that ran or is to be confirmed, its sorted values.
func summary(reply *intent.Reply) string {
	var parts []string
	for _, r := range append([]*intent.Reply{reply}, reply.Rest...) {
		part := strings.TrimSpace(strings.TrimPrefix(string(r.Status), "needs_") + " " + r.Slot)
		if r.Status == intent.StatusExecuted || r.Status == intent.StatusNeedsConfirmation {
			sorted := *r.Result
			sorted.Entities = slices.Clone(sorted.Entities)
			slices.SortStableFunc(sorted.Entities, func(a, b entity.Entity) int { return strings.Compare(a.Slot, b.Slot) })
			part = strings.TrimPrefix(part+" "+digest(&sorted), "executed ")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

// talks plays dialogs, each "text → summary | text → summary". A turn without a summary must ask for a slot.
func talks(t *testing.T, p *intent.Processor, dialogs ...string) {
	t.Helper()
	for _, dialog := range dialogs {
		for turn := range strings.SplitSeq(dialog, " | ") {
			text, want, exact := strings.Cut(turn, " → ")
			got := summary(tell(t, p, intent.Request{Text: text, Session: dialog}))
			if exact && got != want || !exact && !strings.HasPrefix(got, "slot ") {
				t.Errorf("%s\n%q gave %s", dialog, text, got)
				break
			}
		}
	}
}

func TestAnAnswerIsReadAsAPartOfTheRequest(t *testing.T) {
	talks(t, handled(t, newKennel(t)),
		"move Rex | to the barn → slot origin | north → pet.move origin=north pet=Rex target=barn",
		"move Rex | into the barn, out of the south pen → pet.move origin=south pet=Rex target=barn",
		"move Rex | north to barn → pet.move origin=north pet=Rex target=barn",
		"move a pet | Milo, from the garden run → slot target | he should go to the barn → pet.move origin=garden_run pet=Milo target=barn",
		"move Rex | the target is the barn → slot origin",
		"book a stay | it's for 5 nights → slot dogs | 2 → slot cats | none → stay.book cats=0 dogs=2 nights=5",
		"book a stay | one dog, no cats, six nights → stay.book cats=0 dogs=1 nights=6",
		"book a stay | 2 | oops, make that 3 dogs → slot cats | 1 | 2 → stay.book cats=1 dogs=3 nights=2",
		"book a stay | 2 | no, 4 → slot cats | 1 | for 2 → stay.book cats=1 dogs=4 nights=2",
		"book a stay | 1 | 1 | just one → stay.book cats=1 dogs=1 nights=1",
		"book a stay | 1 | 1 | we're away 3 nights → stay.book cats=1 dogs=1 nights=3",
		"book a stay | 2 puppies | 0 | 3 → confirmation stay.book cats=0 dogs=2 nights=3",
		"book a stay | 1 | 1 | 2 or 3 → choice | 2 → stay.book cats=1 dogs=1 nights=2",
		"book a grooming | Friday → slot time | 4pm → groom.book day=Fri00:00 time=Fri16:00",
		"book a grooming | 4pm → slot day | Friday → groom.book day=Fri00:00 time=Fri16:00",
		"book a grooming | 10am on Saturday → groom.book day=Sat00:00 time=Sat10:00",
		"book a grooming | Friday | actually Monday → slot time | half past two in the afternoon → groom.book day=Mon00:00 time=Mon14:30",
		"arrange a pickup | on Saturday, let's say at 9am → pickup.set when=Sat09:00",
		"arrange a pickup | before 5pm → confirmation pickup.set when=Wed17:00 (time: before)",
		"start a walk | 5 → slot length | minutes → walk.start length=5m0s",
		"start a walk | twenty → slot length | 25 minutes → walk.start length=25m0s",
		"start a walk | name it river loop → slot length | an hour or so → walk.start length=1h0m0s route=river loop",
		"take a deposit | fifty euros → confirmation deposit.take amount={50 EUR} | no, sixty → confirmation deposit.take amount={60 EUR}",
		"turn on the heater | the north and the barn → heater.on pen=north pen=barn",
		"turn off the heater | the barn heater → heater.off pen=barn",
		"turn off the heater | barn heater on → heater.on pen=barn; slot pen",
		"turn on the heater | the barn, at midnight → confirmation heater.on pen=barn (time: midnight)",
		"turn on the heater | the barn if it gets cold → confirmation heater.on pen=barn (condition: if it gets cold)",
		"turn on the heater | the barn, no, don't → slot pen",
		"waive a fee | 20 dollars → fee.waive amount=20",
		"waive a fee | 20 euros → confirmation fee.waive amount=20 (value: 20 euros)",
		"take a deposit | let's call it 40 → confirmation deposit.take amount={40 }",
		"turn on the heater | the barn, and paint the fence → confirmation heater.on pen=barn (request: paint the fence)",
		"move a pet | Rex and Milo → choice | Milo → slot origin",
	)
}

func TestFreeTextIsFoundInItsSentence(t *testing.T) {
	talks(t, handled(t, newKennel(t)),
		"register an owner | her name is Wren Adler → owner.register name=Wren Adler",
		"register an owner | sure, it's Tam → owner.register name=Tam",
		"register an owner | Wren Adler, thanks → owner.register name=Wren Adler",
		"register an owner | Will Do → owner.register name=Will Do",
		"text an owner | Rex, saying he ate well → owner.text message=he ate well pet=Rex",
		"text the owner of Rex | it's all fine → owner.text message=it's all fine pet=Rex",
		"text the owner of Rex | tell her that he slept → owner.text message=he slept pet=Rex",
		"text the owner of Rex | turn on the barn heater → owner.text message=turn on the barn heater pet=Rex",
		"text the owner of Rex | where is Milo → pet.where pet=Milo; slot message",
		"text the owner of Rex | send it to Milo instead → slot message | all well → owner.text message=all well pet=Milo",
		"register an owner | the owner's surname is Adler → owner.register name=Adler",
		"register an owner | you have the form already → confirmation owner.register name=you have the form already",
		"text the owner of Rex | no, Bella → slot message | yes → owner.text message=yes pet=Bella",
		`text the owner of Rex | "hold on" → owner.text message=hold on pet=Rex`,
		"order the pet taxi | take us to the old mill → slot when | 4pm → taxi.order place=the old mill when=Wed16:00",
		"order the pet taxi | I'd like to go to the pier at 4pm → taxi.order place=the pier when=Wed16:00",
		"order the pet taxi | tomorrow at 9am, the pier → taxi.order place=the pier when=Thu09:00",
		"order the pet taxi | tomorrow at 9am → slot place | Down By The River → taxi.order place=Down By The River when=Thu09:00",
		"order the pet taxi | the pier | no, to the quay instead | 4pm → taxi.order place=the quay when=Wed16:00",
		"order the pet taxi | the pier | not the pier, Quay Street | 4pm → taxi.order place=Quay Street when=Wed16:00",
		"order the pet taxi | the pier | not the pier → slot place",
		"text the owner of Rex | how do I begin → confirmation owner.text message=how do I begin pet=Rex",
		"update the supplies list | straw, soap and towels → supplies.add item=straw item=soap item=towels",
	)
}

func TestNotEverythingIsAnAnswer(t *testing.T) {
	p := handled(t, newKennel(t))
	for _, aside := range []string{"hang on", "give me a second", "one moment please", "hmm let me think", "wait", "I need to check the form",
		"why do you ask?", "what do you want that for", "sorry, what was that?", "I'd prefer not to say", "no idea", "what are my options?"} {
		talks(t, p,
			"register an owner | "+aside+" | "+aside+" | "+aside+" | Tam → owner.register name=Tam",
			"text the owner of Rex | "+aside+" | all good → owner.text message=all good pet=Rex",
			"start a walk | "+aside+" | 1 hour → walk.start length=1h0m0s",
			"open the barn → confirmation pen.open pen=barn | "+aside+" → confirmation pen.open pen=barn")
	}
	talks(t, p,
		"register an owner | is this going to take long | ok | I don't have it here → cancelled",
		"turn on the heater | let me look in the barn → slot pen | hold on, south → heater.on pen=south",
		"turn on the heater | don't bother → cancelled",
		"book a stay | give me 2 minutes → slot dogs | is 3 allowed? → slot dogs",
	)
}

func TestAnInterruptedRequestIsTakenUpAgain(t *testing.T) {
	talks(t, handled(t, newKennel(t)),
		"start a walk | how full are we → guests.count; slot length | ten minutes → walk.start length=10m0s",
		"move Rex | turn on the heater → slot pen | barn → heater.on pen=barn; slot origin | north | south → pet.move origin=north pet=Rex target=south",
		"move a pet | sorry, where is Milo? → pet.where pet=Milo; slot pet",
		"start a walk | turn on the heater | cancel → cancelled; slot length",
		"start a walk | no, turn on the barn heater → heater.on pen=barn | ten minutes → unknown",
		"register an owner | turn off the barn heater → heater.off pen=barn; slot name",
		"text the owner of Rex | before I forget, turn off the barn heater → heater.off pen=barn; slot message",
		"text the owner of Rex | oh wait, turn off the barn heater → heater.off pen=barn; slot message",
		"start a walk | where is Rex → pet.where pet=Rex; slot length | where is Rex → pet.where pet=Rex; slot length | where is Rex → pet.where pet=Rex | 1 hour → unknown",
		"open the barn → confirmation pen.open pen=barn | where is Rex → pet.where pet=Rex | yes → confirmation pen.open pen=barn | yes → pen.open pen=barn",
		"open the barn → confirmation pen.open pen=barn | where is Rex → pet.where pet=Rex | no → cancelled | yes → unknown",
	)
}

func TestCorrectionsKeepTheOtherValues(t *testing.T) {
	const asked = "open the barn for 17 minutes → confirmation pen.open length=17m0s pen=barn | "
	talks(t, handled(t, newKennel(t)),
		asked+"not 17 minutes, 18 minutes → confirmation pen.open length=18m0s pen=barn | yes → pen.open length=18m0s pen=barn",
		asked+"no, 20 → confirmation pen.open length=20m0s pen=barn",
		asked+"north, not the barn → confirmation pen.open length=17m0s pen=north",
		asked+"the south pen instead of the barn → confirmation pen.open length=17m0s pen=south",
		asked+"not the barn → slot pen | south → confirmation pen.open length=17m0s pen=south",
		asked+"yes but make it an hour → confirmation pen.open length=1h0m0s pen=barn",
		"book a stay | 7 | 3 | not 7, 8 → slot nights | 2 → stay.book cats=3 dogs=8 nights=2",
		"book a stay | 7 | 3 | 8 not 7 → slot nights | not 3 but 4 → slot nights | 2 → stay.book cats=4 dogs=8 nights=2",
		"start a walk of 50 minutes → walk.start length=50m0s | no, I said 15 minutes → confirmation walk.start length=15m0s | yes → walk.start length=15m0s",
		"order 2 bags of tuna → food.order count=2 food=tuna | sorry, three bags → confirmation food.order count=3 food=tuna | no → cancelled",
		"we are out of soup → supplies.add item=soup | no, I meant soap → confirmation supplies.add item=soap",
		"we are out of soap → supplies.add item=soap | no, keep it → unknown",
		"where is Rex → pet.where pet=Rex | sorry, I mean Milo → pet.where pet=Milo",
	)
	talks(t, handled(t, fromYAML(t, `{id: p, locale: ko, intents: [{id: 예약, confirmationRequired: true,
  patterns: [{type: template, value: "{people}명 예약해 줘"}], slots: [{name: people, type: Number}]}]}`)),
		"4명 예약해 줘 → confirmation 예약 people=4 | 아니 6명 → confirmation 예약 people=6 | 6명 말고 7명 → confirmation 예약 people=7 | 네 → 예약 people=7")
}

func TestEverydayYesesAndNoOthers(t *testing.T) {
	p := handled(t, newKennel(t))
	opens := func(text string) bool {
		tell(t, p, intent.Request{Text: "open the barn", Session: text})
		return summary(tell(t, p, intent.Request{Text: text, Session: text})) == "pen.open pen=barn"
	}
	for _, yes := range []string{"yeah, no worries", "ok why not", "of course, why not?", "👌", "that works for me", "perfect, thanks", "fine", "mhm",
		"looks right, open it", "yes please, right away", "no problem", "uh huh", "yes, open the barn"} {
		assert.True(t, opens(yes), yes)
	}
	for _, other := range []string{"why not?", "no, problem", "yes 👎", "👎", "👍?", "fine?", "not fine", "sure, tomorrow", "great, but not yet", "I guess",
		"yeah no", "ok hold on", "good question", "go away", "yes, I think not", "that doesn't work for me", "oh great", "I do not", "sure, why", "thanks",
		"yeah right", "yes, open the barn maybe", "yes, open the north pen", "please open it"} {
		assert.False(t, opens(other), other)
	}
}

func TestFollowUpsLeanOnTheLastRequest(t *testing.T) {
	talks(t, handled(t, newKennel(t)),
		"warm up the north and barn pens → heater.on pen=north pen=barn | turn them off → heater.off pen=north pen=barn",
		"turn on the barn heater → heater.on pen=barn | the south as well → heater.on pen=south | now the north → heater.on pen=north",
		"turn on the barn heater → heater.on pen=barn | and not the south → unknown",
		"we are out of soap → supplies.add item=soap | and paper towels too → supplies.add item=paper towels | me too → unknown",
		"where is Milo → pet.where pet=Milo | cancel it → taxi.cancel pet=Milo",
		"how full are we → guests.count | cancel it → unknown",
		"we are out of soap → supplies.add item=soap | and where is Rex → pet.where pet=Rex",
		"order 2 large bags of tuna → food.order bag=large count=2 food=tuna | same for kibble → food.order bag=large count=2 food=kibble | and some biscuits → food.order food=biscuits",
	)
	talks(t, handled(t, fromYAML(t, `{id: p, intents: [
  {id: find, category: query, patterns: [{type: template, value: "when is the {title}"}], slots: [{name: title, required: true}]},
  {id: drop, patterns: [{type: template, value: "cancel [the] {title}"}], slots: [{name: title, required: true}]}]}`)),
		"when is the fire drill → find title=fire drill | cancel it → drop title=fire drill")
	const both = "warm up the north and barn pens → heater.on pen=north pen=barn | "
	talks(t, handled(t, newKennel(t)), both+"open them → slot pen")
	talks(t, handled(t, newKennel(t, intent.WithMaxRequests(2))),
		"open a pen | north and south → confirmation pen.open pen=north | yes → pen.open pen=north; confirmation pen.open pen=south",
		"turn on the heater | the barn and where is Rex → heater.on pen=barn; pet.where pet=Rex",
		"turn on the heater | the barn, and start a walk → heater.on pen=barn; slot length",
		"turn on the barn heater and find Rex → heater.on pen=barn; pet.where pet=Rex | again → heater.on pen=barn; pet.where pet=Rex",
		both+"open them → confirmation pen.open pen=north | yes → pen.open pen=north; confirmation pen.open pen=barn")
}

// prompts plays one dialog of "text → prompt".
func prompts(t *testing.T, p *intent.Processor, turns ...string) {
	t.Helper()
	for _, turn := range turns {
		text, want, _ := strings.Cut(turn, " → ")
		assert.Equal(t, want, tell(t, p, intent.Request{Text: text, Session: turns[0]}).Prompt, text)
	}
}

func TestPromptsReadAsAPersonWouldSayThem(t *testing.T) {
	p := handled(t, newKennel(t))
	prompts(t, p, "open the garden run → Open the garden run pen?", "make it 90 minutes → Open the garden run pen for an hour and a half?",
		"hang on → Take your time. Open the garden run pen for an hour and a half?")
	prompts(t, p, "move a pet → Which pet?", "Fido → We have no guest called Fido. Which pet?", "Rex → From where?",
		"cellar → I don't know \"cellar\". From where?", "what are the choices? → You can say north, south, garden run or barn. From where?")
	prompts(t, p, "start a walk → For how long?", "5 → 5 what: seconds, minutes or hours?", "where is Rex → 5 what: seconds, minutes or hours?",
		"hours → ", "no, 2 hours 1 minute → Start a walk: 2 hours and a minute instead of 5 hours. Go ahead?")
	prompts(t, p, "turn on the heater → Which pen?", `the barn at midnight → I can switch a heater on (barn) now, but not "midnight". Go ahead?`)
	prompts(t, p, "waive 500 dollars → It can be at most 200. How much?")
	prompts(t, p, "take a deposit of 30 Swiss francs → Take a deposit: 30 CHF. Go ahead?")
	prompts(t, p, "take a deposit of $12.50 → Take a deposit: $12.50. Go ahead?")
}

func TestValuesAndComplaintsAreWordedForPeople(t *testing.T) {
	p := fromYAML(t, `{id: p, entities: [{name: dog, values: [a1, a2, a3, a4, a5, a6, a7, a8, a9, b1, b2]}], intents: [
  {id: a, description: Do it, confirmationRequired: true, patterns: [{type: template, value: "do it ({when}|by {share}|on floor {floor}|as {tag}|for {length})"}], slots: [
    {name: when, type: Date}, {name: share, type: Percent}, {name: floor, type: Ordinal}, {name: tag, validationRule: "^[a-z]+$"},
    {name: length, type: Duration, validationRule: "1800.."}]},
  {id: b, patterns: [{type: template, value: "brush a dog"}], slots: [{name: dog, required: true}]}]}`)
	for _, turn := range []string{
		"do it tomorrow from 2pm to 5pm → Do it: tomorrow at 2:00 PM to 5:00 PM. Go ahead?",
		"do it on January 4 2027 → Do it: Monday, January 4, 2027. Go ahead?",
		"do it by 15 percent → Do it: 15%. Go ahead?",
		"do it on floor third → Do it: third. Go ahead?",
		"do it for 30 minutes → Do it: half an hour. Go ahead?",
		"do it for 5 minutes → It has to be at least half an hour. What is the length?",
		`do it as X9 → "X9" doesn't look right. What is the tag?`,
	} {
		prompts(t, p, turn)
	}
	prompts(t, p, "brush a dog → What is the dog?", "like what? → For example a1, a2 or a3. What is the dog?")
}

func TestAListedValueIsCalledByItsName(t *testing.T) {
	p := handled(t, fromYAML(t, `{id: p, entities: [{name: vet, values: [{value: v42, synonyms: [Ilse]}, {value: v7, synonyms: [Arno]}]}], intents: [
  {id: page, confirmationRequired: true, confirmationPrompt: "Page {vet}", patterns: [{type: template, value: "page {vet}"}], examples: [page a vet],
   slots: [{name: vet, required: true, prompt: "Which vet?"}]}]}`))
	prompts(t, p, `page Karl → I don't know "Karl". Which vet?`, "Ilse → Page Ilse?")
	talks(t, p, "page Karl | Ilse → confirmation page vet=v42")
}

func TestACountIsNoPartOfADate(t *testing.T) {
	talks(t, handled(t, fromYAML(t, `{id: p, intents: [{id: rent, examples: [rent a cabin, "rent a cabin for [2](nights) nights from [Monday](start)"],
  slots: [{name: start, type: Date, required: true}, {name: nights, type: Number, required: true}]},
  {id: away, patterns: [{type: template, value: "plan a holiday"}], slots: [{name: first, type: Date, required: true}, {name: last, type: Date, required: true}]}]}`)),
		"rent a cabin | 4 nights starting Friday → rent nights=4 start=Fri00:00",
		"plan a holiday | from Friday to Sunday → away first=Fri00:00 last=Sun00:00")
}

func TestAHostCanReplaceMessages(t *testing.T) {
	p := newKennel(t, intent.WithMessages("", map[string]string{"cancelled": "Dropped.", "offer": "{0}, then?"}),
		intent.WithMessages("en-GB", map[string]string{"cancelled": "Right you are."}))
	prompts(t, p, "open the barn → Open the barn pen, then?", "no → Right you are.")
	_, err := intent.New(intent.WithMessages("en", map[string]string{"canceled": "Dropped."}))
	require.ErrorContains(t, err, `there is no message "canceled"`)
}

func TestAnAnswerWithoutWordsKeepsTheConversationsLanguage(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: table, description: 예약, confirmationRequired: true, confirmationPrompt: {en: "Book for {n}?", ko: "{n}명 예약할까요?"},
  patterns: [{type: template, value: "예약해 줘"}, {type: template, value: "book a table"}],
  slots: [{name: n, type: Number, required: true, prompt: {en: "How many?", ko: "몇 명인가요?"}}]}]}`)
	prompts(t, p, "예약해 줘 → 몇 명인가요?", "4 → 4명 예약할까요?")
	prompts(t, p, "book a table → How many?", "4 → Book for 4?")

	p = fromYAML(t, `{id: p, intents: [{id: table, confirmationRequired: true, confirmationPrompt: {en: "Book for {n}?", de: "Für {n} reservieren?"},
  patterns: [{type: template, value: "book a table", locale: en}, {type: template, value: "reserviere einen Tisch", locale: de}],
  slots: [{name: n, type: Number, required: true, prompt: {en: "How many?", de: "Wie viele?"}}]}]}`)
	prompts(t, p, "reserviere einen Tisch → Wie viele?", "elf → Für 11 reservieren?")
}

func TestAHandlerCanAsk(t *testing.T) {
	p := newKennel(t)
	var replaced []string
	_, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
		for _, e := range call.Replaces {
			replaced = append(replaced, e.Value)
		}
		_, hasRoute := call.Result.Slot("route")
		switch id := call.Result.Intent; {
		case strings.HasSuffix(digest(call.Result), "19:00"):
			return intent.Outcome{Ask: "when", Message: "We close at 6. What other time?"}, nil
		case id == "walk.start" && !hasRoute:
			return intent.Outcome{Ask: "route"}, nil
		case id == "guests.count":
			return intent.Outcome{Ask: "colour"}, nil
		}
		return intent.Outcome{}, nil
	}))
	require.NoError(t, err)
	prompts(t, p, "arrange a pickup for Friday at 7pm → We close at 6. What other time?", "pardon? → We close at 6. What other time?")
	talks(t, p,
		"arrange a pickup for Friday at 7pm → slot when | 5pm then → pickup.set when=Fri17:00 | no, 4pm → confirmation pickup.set when=Fri16:00 | yes → pickup.set when=Fri16:00",
		"start a walk of an hour → slot route | the river → walk.start length=1h0m0s route=the river",
		"how full are we → failed")
	assert.Equal(t, []string{"5pm"}, replaced)
}

func TestAHostCanGiveASlotItsDefault(t *testing.T) {
	p := handled(t, newKennel(t))
	say := func(text string) string {
		return summary(tell(t, p, intent.Request{Text: text, Defaults: map[string]any{"pen": "south", "length": "ten minutes", "nights": 99}}))
	}
	res, err := p.Classify(t.Context(), intent.Request{Text: "start a walk", Defaults: map[string]any{"length": 60}})
	require.NoError(t, err)
	assert.True(t, res.Actionable())
	assert.Equal(t, time.Minute, res.Entities[0].Normalized)
	assert.Equal(t, "heater.on", say("turn on the heater"))
	assert.Equal(t, "heater.on pen=barn", say("turn on the barn heater"), "what is said wins")
	assert.Equal(t, "slot nights", say("board 2 dogs and 1 cat"), "a default is validated")
}

func TestStoredDialogsOfFormat2Open(t *testing.T) {
	data, err := os.ReadFile("testdata/dialog-v2.json")
	require.NoError(t, err)
	p := handled(t, newKennel(t, intent.WithStore(storeWith(t, data))))
	retried := tell(t, p, intent.Request{Text: "open the barn", Session: "s", ID: "3"})
	require.True(t, retried.Replayed)
	assert.Equal(t, "pen.open pen=barn; slot length", summary(tell(t, p, intent.Request{Text: "yes", Session: "s", Answers: retried.Question})))
	assert.Equal(t, "walk.start length=5m0s", summary(tell(t, p, intent.Request{Text: "minutes", Session: "s"})))
}

func TestAnyAnswerKeepsTheInvariants(t *testing.T) {
	p := handled(t, newKennel(t, intent.WithMaxRequests(3)))
	openers := rapid.SampledFrom([]string{"move Rex", "book a stay", "start a walk", "book a grooming", "register an owner", "text an owner",
		"text the owner of Rex", "take a deposit of $5", "open the barn", "order the pet taxi", "send the van to the pier", "update the supplies list",
		"we are out of soap", "order 2 large bags of tuna", "unlock the safe", "warm up the north and barn pens"})
	pieces := rapid.SampledFrom(strings.Split(`no|not|but|and|or|too|instead|of|the|a|to|from|for|at|is|it's|it|them|name|called|saying|make that|wait|sorry|hold on|`+
		`let me check|why|yes|please|um|none|one|3|five|dogs|nights|minutes|euros|$|Friday|4pm|before|if|barn|north|Rex|pier|soap|open|cancel|,|.|?|"|:|-|👍|아니|명|的|`+"\xff", "|"))
	rapid.Check(t, func(rt *rapid.T) {
		require.NoError(rt, p.ClearHistory(t.Context(), "s"))
		tell(t, p, said(openers.Draw(rt, "opener")))
		for range 3 {
			text := strings.Join(rapid.SliceOfN(pieces, 1, 7).Draw(rt, "words"), rapid.SampledFrom([]string{" ", " ", " ", ""}).Draw(rt, "space"))
			reply, err := p.Process(t.Context(), said(text))
			require.NoError(rt, err)
			for _, part := range append([]*intent.Reply{reply}, reply.Rest...) {
				require.True(rt, part.Status != intent.StatusExecuted || part.Result.Actionable())
				for _, e := range part.Result.Entities {
					require.True(rt, e.Start < 0 || text[e.Start:e.End] == e.Value, "%+v", e)
				}
			}
		}
	})
}
