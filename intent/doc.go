// Package intent turns a sentence into something a program can act on: which
// intent, with which values, how sure that is, and what may be done about it.
// It runs in the process, and needs no network and no model file.
//
// A wrong action is worse than a miss. So a sentence that refuses a command, asks
// about it, or has words that the command has no place for doesn't run it.
//
// # A worked example
//
// A pack, in YAML or JSON, declares the intents and the values that they take:
//
//	id: home
//	intents:
//	  - id: blinds.close
//	    description: Close the blinds
//	    patterns:
//	      - {type: template, value: "(close|shut) [the] [{room}] blind[s]"}
//	    examples:
//	      - the sun is blinding me in the [study](room)
//	    slots:
//	      - {name: room, required: true, prompt: "In which room?"}
//	entities:
//	  - name: room
//	    values: [study, {value: living_room, synonyms: [lounge]}]
//
// [New] trains a [Processor] on packs. Make one and share it: it is safe for
// concurrent use. (The handling of errors is left out here.)
//
//	packs, err := pack.Load("home.yaml")
//	p, err := intent.New(intent.WithPacks(packs...))
//
// [Processor.Classify] understands one sentence, and changes nothing:
//
//	res, err := p.Classify(ctx, intent.Request{Text: "could you shut the lounge blinds"})
//	var args struct{ Room string }
//	err = res.Bind(&args)
//	fmt.Println(res.Intent, args.Room, res.Actionable()) // blinds.close living_room true
//
// [Processor.Process] is one turn of a conversation. It also asks for what is
// missing, confirms, runs a [Handler] and remembers:
//
//	_, err = p.Handle("blinds.close", intent.HandlerFunc(func(ctx context.Context, call *intent.Call) (intent.Outcome, error) {
//		room, _ := call.Result.Slot("room")
//		return intent.Outcome{Message: "Closing the " + room.Value + " blinds."}, nil
//	}))
//	reply, err := p.Process(ctx, intent.Request{Text: "shut the blinds", Session: "hall"})
//	fmt.Println(reply.Prompt) // In which room?
//	reply, err = p.Process(ctx, intent.Request{Text: "the study", Session: "hall"})
//	fmt.Println(reply.Prompt) // Closing the study blinds.
//
// The repository's docs/tutorial.md builds a whole assistant.
//
// # Acting on a Result
//
// Process makes these checks itself. After Classify they are yours:
//
//   - Act only if [Result.Actionable] is true. The Intent alone is not enough:
//     "don't shut the blinds" has the intent blinds.close, and is Negated.
//   - Ask the user first if RequiresConfirmation is set.
//   - With [WithMaxRequests], do the same for each Result in Rest.
//
// A sentence that isn't understood is no error: its Intent is [Unknown]. The
// Explanation in [Metadata] says why a Result is what it is. [Unexplained] words,
// such as the "at sunset" of "shut the study blinds at sunset", keep a command
// from being actionable, and Process then asks whether to run it without them.
//
// # Giving the circumstances
//
// Only the Text of a [Request] is required.
//
//   - Session and User say whose conversation it is. Without a Session, no question
//     can be answered.
//   - Values lists what is known only now, such as this user's contacts. For a long
//     list that serves many requests, use Index.
//   - Defaults fills the slots that the sentence leaves empty.
//   - Now and Locale decide what "tomorrow" and "4/5" mean.
//   - States switches on the intents that name those states.
//
// # Holding a conversation
//
//   - Say the Prompt of each [Reply]. Its [Status] tells how the turn ended.
//   - To reject a value or ask for another, return an [Outcome] with Ask.
//   - To confirm whatever is unsure, use [WithConfirmBelow].
//   - To decide who may run a handler, use [WithAuthorizer].
//   - To reword the built-in messages, use [WithMessages].
//   - To take transcripts from a speech recogniser, call [Processor.Listen].
//
// # Understanding more
//
// Add examples to the packs first. Beyond that:
//
//   - [WithModel] finds paraphrases with a sentence model in the process, such as
//     one of [github.com/intently/intently/intent/pretrained].
//   - [WithEmbedder] does the same with a service's embeddings.
//   - [WithLLM] asks a language model when the local answer is unsure.
//   - [WithClassifier] adds a classifier of your own.
//   - [WithExtractor], [WithNormalizer] and [WithValidator] find, convert and check
//     values with your own code.
//   - [WithMinConfidence] trades misses against wrong answers.
//
// # Running a service
//
//   - [Processor.SetPacks], [Processor.AddPack] and [Processor.RemovePack] change
//     the packs while requests are served.
//   - [WithStore] shares sessions between replicas.
//   - The ID and Answers of a [Request] make a turn safe to retry.
//   - [Processor.Subscribe] and [WithLogger] report each [Event], redacted.
//     [WithRedaction] adds secrets of your own to hide.
//   - An [Error] has a [Code], which [errors.Is] matches.
//
// # Other packages
//
//   - [github.com/intently/intently/pack] loads packs, and imports other tools' files.
//   - [github.com/intently/intently/entity] has the types of values, and finds
//     them without a pack.
//   - [github.com/intently/intently/intent/intenttest] tests and measures packs.
//   - [github.com/intently/intently/intent/agent] limits an LLM's tools to what
//     the user's sentence asks for.
package intent
