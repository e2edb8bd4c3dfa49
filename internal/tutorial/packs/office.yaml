id: office
locale: en
intents:
  - id: room.book
    description: Book a room
    confirmationPrompt: "Book the {room} for {when}"
    patterns:
      - {type: template, value: "(book|reserve) [the] {room} [[for] {when}]"}
    examples:
      - book a room
      - I need a meeting room [tomorrow at 10am](when)
      - get me the [library](room) for [Friday at 2pm](when)
      - hold the [loft](room) for us
    slots:
      - {name: room, required: true, prompt: "Which room?"}
      - {name: when, type: Date, required: true, prompt: "For when?"}

  - id: room.cancel
    description: Cancel a booking
    confirmationRequired: true
    confirmationPrompt: "Cancel your booking of the {room}"
    patterns:
      - {type: template, value: "(cancel|release) [the|my] {room} [booking]"}
    examples:
      - cancel my booking
      - drop my reservation of the [loft](room)
      - we no longer need the [library](room)
    slots:
      - {name: room, required: true, prompt: "Which room?"}

  - id: colleague.call
    description: Call a colleague
    confirmationPrompt: "Call {colleague}"
    patterns:
      - {type: template, value: "(call|ring|phone) {colleague}"}
    examples:
      - make a call
      - put me through to [Ada](colleague)
    slots:
      - {name: colleague, required: true, prompt: "Who should I call?"}

  - id: canteen.menu
    description: Say what the canteen serves
    category: query
    examples:
      - what's for lunch
      - what is on the menu
      - what does the canteen have today
      - is there any soup
      - show me the menu

entities:
  - name: room
    values: [loft, library, {value: boardroom, synonyms: [big room]}]
  - name: colleague
