id: kennel
locale: en-US
entities:
  - {name: pet, values: [Rex, Bella, Milo, {value: Luna, synonyms: [the tabby]}]}
  - {name: pen, values: [north, south, {value: garden_run, synonyms: [garden run]}, barn]}
  - {name: food, values: [kibble, {value: tuna, synonyms: [fish]}, biscuits]}
  - {name: bag, values: [small, large]}
intents:
  - id: stay.book
    description: Book a stay
    examples:
      - book a stay
      - board [2](dogs) dogs and [1](cats) cat for [3](nights) nights
      - I need a stay for [four](nights) nights
      - reserve room for [3](dogs) dogs
      - board [two](cats) cats
    slots:
      - {name: dogs, type: Number, required: true, prompt: "How many dogs?"}
      - {name: cats, type: Number, required: true, prompt: "How many cats?"}
      - {name: nights, type: Number, required: true, validationRule: "1..30", prompt: "How many nights?"}
  - id: pet.move
    description: Move a pet
    patterns: [{type: template, value: "move {pet} [from [the] {origin}] [to [the] {target}]"}]
    examples: [move a pet, "take [Rex](pet) from the [barn](origin) to the [north](target) pen"]
    slots:
      - {name: pet, required: true, prompt: "Which pet?", complaint: "We have no guest called {pet}."}
      - {name: origin, type: pen, required: true, prompt: "From where?"}
      - {name: target, type: pen, required: true, prompt: "To where?"}
  - id: pen.open
    description: Open a pen
    confirmationRequired: true
    confirmationPrompt: "Open the {pen} pen [for {length}]"
    patterns: [{type: template, value: "open [the] {pen} [pen] [for {length}]"}, {type: template, value: "open (a pen|it|them)"}]
    slots: [{name: pen, required: true, prompt: "Which pen?"}, {name: length, type: Duration}]
  - id: heater.on
    description: Switch a heater on
    patterns: [{type: template, value: "(turn|switch) on the [{pen}] heater"}, {type: template, value: "turn (it|them) on"}]
    examples: ["[barn](pen) heater on", "warm up the [north](pen) and [south](pen) pens"]
    slots: [{name: pen, required: true, prompt: "Which pen?"}]
  - id: heater.off
    description: Switch a heater off
    patterns: [{type: template, value: "(turn|switch) off the [{pen}] heater"}, {type: template, value: "turn (it|them) off"}]
    examples: ["[barn](pen) heater off", "stop heating the [north](pen) and [south](pen) pens"]
    slots: [{name: pen, required: true, prompt: "Which pen?"}]
  - id: walk.start
    description: Start a walk
    patterns: [{type: template, value: "start a walk [of {length}]"}]
    examples: ["begin a [ten minute](length) walk called [lap](route)"]
    slots: [{name: length, type: Duration, required: true, prompt: "For how long?"}, {name: route, type: Text}]
  - id: groom.book
    description: Book a grooming
    examples: [book a grooming, "grooming on [Monday](day)", "schedule a grooming on [Tuesday](day) at [3pm](time)", "a trim at [9am](time)"]
    slots:
      - {name: day, type: Date, required: true, prompt: "Which day?"}
      - {name: time, type: Date, required: true, prompt: "What time?"}
  - id: pickup.set
    description: Arrange the pickup
    patterns: [{type: template, value: "arrange (a|the) pickup [for {when}]"}]
    slots: [{name: when, type: Date, required: true, prompt: "When?"}]
  - id: owner.register
    description: Register an owner
    examples: [register an owner, "register [Ida Voss](name) as an owner", "sign up a new owner called [Pau](name)"]
    slots: [{name: name, type: Text, required: true, prompt: "What's the owner's name?"}]
  - id: owner.text
    description: Text a pet's owner
    patterns: [{type: template, value: "text (an owner|the owner of {pet} [saying {message}])"}]
    slots: [{name: pet, required: true, prompt: "Whose owner?"}, {name: message, required: true, prompt: "What should it say?"}]
  - id: deposit.take
    description: Take a deposit
    confirmationRequired: true
    patterns: [{type: template, value: "take a deposit [of {amount}]"}]
    slots: [{name: amount, type: Money, required: true, prompt: "How much?"}]
  - id: food.order
    description: Order food
    patterns: [{type: template, value: "order [{count}] [{bag}] [bag[s] of] {food}"}]
    slots: [{name: food, required: true}, {name: count, type: Number}, {name: bag}]
  - id: supplies.add
    description: Add to the supplies list
    patterns: [{type: template, value: "we are out of {item}"}, {type: template, value: "update the supplies list"}]
    examples: ["put [leads](item) and [bowls](item) on the supplies list"]
    slots: [{name: item, type: Text, required: true, prompt: "What do we need?"}]
  - id: safe.open
    description: Open the medicine safe
    patterns: [{type: template, value: "unlock the safe [with {pin}]"}]
    slots: [{name: pin, type: Number, required: true, sensitive: true, validationRule: "1000..9999", prompt: "What's the PIN?"}]
  - id: pet.where
    category: query
    patterns: [{type: template, value: "where is {pet}"}]
    examples: ["which pen is [Milo](pet) in", "find [Bella](pet)"]
  - id: guests.count
    category: query
    examples: [how many guests are in, how full are we, are there any free places]
  - id: taxi.order
    description: Order the pet taxi
    examples: [order the pet taxi, "send the van to [the clinic](place) at [5pm](when)", "get the van to [Mill Lane](place) for [Rex](pet)"]
    slots:
      - {name: place, type: Text, required: true, prompt: "Where to?"}
      - {name: when, type: Date, required: true, prompt: "For when?"}
      - {name: pet}
  - id: taxi.cancel
    description: Cancel the pet taxi
    examples: ["cancel the van for [Rex](pet)", "cancel the ride of [Milo](pet)", "call off the trip for [Bella](pet)"]
    slots: [{name: pet, required: true}]
  - id: fee.waive
    description: Waive a fee
    patterns: [{type: template, value: "waive (a fee|{amount} dollars)"}]
    slots:
      - {name: amount, type: Number, required: true, validationRule: "..200", prompt: "How much?"}
