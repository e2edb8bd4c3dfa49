id: editor-planning
locale: en-US
intents:
  - id: command.timer.set
    description: Start a timer
    access: write
    slots:
      - {name: duration, type: Duration, required: true, prompt: "For how long?"}
    patterns:
      - {type: template, value: "(set|start|create|make|run|put on|begin|set up|give me) [me] [a|an|the|my] [new] (timer|countdown|count down|pomodoro|focus timer|pomodoro timer) [going] [[for|of|to|at] {duration}]"}
      - {type: template, value: "(set|start|create|make|run|put on|begin|set up|give me) [me] [a|an] {duration} (timer|countdown|pomodoro|focus timer|focus session)"}
      - {type: template, value: "(timer|countdown|count down) [for|from] {duration}"}
      - {type: template, value: "[a] {duration} (timer|countdown)"}
      - {type: template, value: "(time me for {duration}|put {duration} on the (clock|timer))"}
    examples:
      - give me [ten minutes](duration) on the clock
      - time [five minutes](duration)
      - I need a timer
      - let me know when [twenty minutes](duration) are up
      - start the clock for [an hour](duration)
      - count off [thirty seconds](duration)
      - get a timer going for [15 minutes](duration)
      - buzz when [half an hour](duration) has passed
      - I want to focus for [25 minutes](duration), time it
      - clock [45 minutes](duration)
      - kick off a countdown
      - time box this to [40 minutes](duration)
      - ring after [two minutes](duration)
      - run the clock for [90 seconds](duration)
      - tell me when [three minutes](duration) is over
      - fire up a [12 minute](duration) timer
      - time my break, [five minutes](duration)
      - throw [eight minutes](duration) on a timer
      - start timing [one hour](duration)
      - can I get a countdown of [20 seconds](duration)
      - do a pomodoro for [25 minutes](duration)
      - beep once [ten minutes](duration) have gone by
      - set an egg timer for [6 minutes](duration)
      - timer on, [two hours](duration)
      - start counting down [50 minutes](duration)
      - set the time for [7 minutes](duration) and count down
      - sound an alarm after [35 minutes](duration)
      - new timer
      - keep time for [4 minutes](duration)
      - I need a [one minute](duration) countdown
      - time something
      - I need a countdown
      - could you time me

  - id: planning.plan.create
    description: Plan a feature or a piece of work
    lenient: true # the sentence names the work, in any words
    access: write
    patterns:
      - {type: template, value: "(create|make|draft|write|start|write up|draw up|put together|come up with) [me] (a|an) [new] [implementation|project|development|technical] plan"}
      - {type: template, value: "[help me] plan [out] (a|the|this|my|our) [new|next] (feature|refactor|refactoring|migration|release|sprint|implementation|work|project|rewrite)"}
    examples:
      - plan the login feature
      - plan a csv export feature
      - plan an account recovery flow
      - plan a new notification system
      - plan a user invite feature
      - help me plan the database migration
      - make a plan for adding dark mode
      - let's figure out how to approach the refactor
      - draft a roadmap for the new api
      - break this feature down into steps
      - outline the work for the payment integration
      - I need a plan for the rewrite
      - map out the steps to add caching
      - sketch out an approach for offline support
      - come up with a strategy for splitting the monolith
      - lay out what it takes to ship search
      - plan out user authentication
      - design a plan to upgrade the framework
      - scope out the notifications work
      - think through the implementation of file uploads with me
      - put together a game plan for the release
      - create a step by step plan for the export feature
      - what steps should we take to add billing, plan it
      - start planning the next sprint
      - work out a plan of attack for this bug
      - write an implementation plan for rate limiting
      - split the onboarding redesign into milestones
      - spec out the admin dashboard
      - let's do some planning
      - draw up a blueprint for the plugin system
      - organize the work for version two
      - plan how we'll move to postgres
      - help me architect the sync service
      - prepare a plan to improve test coverage
      - new plan for the settings page
      - chart a course for the api cleanup
      - plan a way to delete stale accounts
      - brainstorm the phases of the mobile port

  - id: planning.task.add
    description: Add a to-do
    access: write
    slots:
      - {name: text, type: Text, required: true, prompt: "What is the task?"}
    patterns:
      - {type: template, value: "(add|create|make|log) [me] [a|an|another|one more] [new] (task|todo|to do|todo item|to do item|action item) [[to|for|called|saying|that says|about|named] {text}]"}
      - {type: template, value: "(add|put|stick|throw|append) {text} (to|on|onto|in) (my|the|our) (todo[s]|to do[s]|task[s]|backlog) [list]"}
      - {type: template, value: "(add|put) (to|on) (my|the) (todo[s]|to do[s]|task[s]) [list] {text}"}
      - {type: template, value: "(add|put) (something|an item|a task|a todo|a to do) (to|on) (my|the) [todo|to do|task] list"}
      - {type: template, value: "new (task|todo|to do) [[to|called] {text}]"}
      - {type: template, value: "add {text} as a [new] (task|todo|to do)"}
      - {type: template, value: "(make a note|note to self) to {text}"}
    examples:
      - todo [fix the flaky test](text)
      - to do [update the changelog](text)
      - task [review the open pull request](text)
      - jot down [rename the config keys](text)
      - note that I need to [write the migration](text)
      - put [clean up logging](text) on my list
      - add [bump dependencies](text) to the list
      - I have to [document the api](text), add that as a task
      - write down [check the error codes](text) as a to-do
      - track a task to [remove dead code](text)
      - "one more for the list: [profile the importer](text)"
      - queue up a task for [adding retries](text)
      - capture a todo, [handle empty input](text)
      - don't let me forget to [update the docs](text), put it on the list
      - file a task about [slow startup](text)
      - pop [email the designer](text) on the todo list
      - log [fix the footer](text) as something to do
      - I've got a new task
      - record an action item to [rotate the keys](text)
      - make [refactor the cache](text) a task
      - my list needs [test on windows](text)
      - save a todo that says [delete the old branch](text)
      - add an item [push the release tag](text)
      - note down [ask about the schema](text)
      - tack [run the benchmarks](text) onto my tasks
      - add to the backlog [support dark mode](text)
      - jot something down on my to-dos
      - set up a task to [upgrade node](text)
      - mark down that I should [split this module](text)
      - another todo [buy a new keyboard](text)
      - make a note [validate the form](text)
      - remember that we need to [add pagination](text)

  - id: planning.task.list
    description: List the to-dos
    access: read
    patterns:
      - {type: template, value: "(show|list|display|read|read out|give|tell|open|pull up|bring up|view|check) [me] [all [of]] [my|the|our] [open|current|pending|remaining|outstanding] (tasks|todos|to dos|(todo|to do|task) (list|items)|action items|backlog)"}
      - {type: template, value: "(what's|what is|what do I have) [left|still|next] (on|in) (my|the) (list|(todo|to do|task) list|backlog|todos|to dos)"}
      - {type: template, value: "what are (my|the|our) [open|current|pending|remaining] (tasks|todos|to dos)"}
      - {type: template, value: "(what|which|how many) (tasks|todos|to dos) (do I have|are (there|left|open|pending)|remain) [left]"}
      - {type: template, value: "my (tasks|todos|to dos|(todo|to do|task) list)"}
    examples:
      - what do I still have to get done
      - what's left to do
      - what's on my plate
      - anything on my list
      - do I have any tasks
      - what should I work on next
      - run through my to-dos
      - remind me what's on my list
      - what's outstanding
      - let me see the task list
      - what still needs doing
      - go over my open items
      - is there anything left on the todo list
      - what did I put on my list
      - recap my tasks
      - what work is pending
      - read back my list
      - what have I got lined up
      - any todos remaining
      - what's in the queue for me
      - which items are unfinished
      - give me a rundown of the things to do
      - how long is my task list
      - what was I supposed to do today
      - show what I noted down to do
      - tasks for today
      - what's my next task
      - is my to-do list empty
      - everything I still have to get done
      - review the backlog

  - id: planning.reminder.set
    description: Set a reminder
    access: write
    slots:
      - {name: when, type: Date, required: true, prompt: "When should I remind you?"}
      - {name: text, type: Text}
    patterns:
      - {type: template, value: "(remind|ping|nudge|alert|notify) me {when} [(to|about|that|of) {text}]"}
      - {type: template, value: "(remind|ping|nudge|alert|notify) me (to|about|that) {text} {when}"}
      - {type: template, value: "remind me ({when} {text}|{text} {when})", weight: 0.85}
      - {type: template, value: "remind me [to {text}]"}
      - {type: template, value: "(set|create|add|make|schedule|set up|give me) [me] [a|an] [new] reminder [{when}] [(to|about|that|saying) {text}]"}
      - {type: template, value: "(set|create|add|make|schedule|set up) [me] [a] [new] reminder (to|about|that|for|saying) {text} {when}"}
      - {type: template, value: "{when} remind me (to|about|that|of) {text}"}
      - {type: template, value: "reminder {when} [(to|about) {text}]"}
      - {type: template, value: "don't let me forget (to|about) {text} {when}"}
    examples:
      - give me a nudge [at 3 pm](when) to [join the standup](text)
      - I need a reminder [tomorrow](when) to [renew the certificate](text)
      - make sure I [push my branch](text) [at five](when)
      - tell me [in an hour](when) to [stretch](text)
      - poke me [in 20 minutes](when) about [the deploy](text)
      - "[on friday](when) I have to [send the report](text), remind me"
      - bug me [tonight](when) to [back up the laptop](text)
      - send me a reminder about [the code review](text) [tomorrow morning](when)
      - let me know [at noon](when) that [lunch is here](text)
      - reminder to [call the client](text) [next monday](when)
      - buzz me [at 4:30](when)
      - I'd like to be reminded to [merge the fix](text) [this afternoon](when)
      - give me a heads up [at ten](when) about [the demo](text)
      - put in a reminder for [tomorrow at 9](when)
      - remind me about [the retro](text)
      - help me remember to [check the logs](text) [in two hours](when)
      - shout at me [at six](when) to [go home](text)
      - I could use a reminder
      - prompt me [in half an hour](when) to [commit](text)
      - jog my memory [on tuesday](when) about [the invoice](text)
      - new reminder [take a break](text) [at 2](when)
      - can I get a reminder [in ten minutes](when)
      - drop me a reminder to [run the tests](text) [this evening](when)
      - "[tomorrow](when), nudge me to [update the ticket](text)"
      - schedule an alert [at 11 am](when) for [the interview](text)
      - don't forget to remind me [at eight](when) to [water the plants](text)
      - remind us [next week](when) to [delete the flag](text)
      - give me a shout [in 15 minutes](when) to [check the build](text)
      - remind me of it later on
      - ping me regarding [the release notes](text) [on thursday](when)
