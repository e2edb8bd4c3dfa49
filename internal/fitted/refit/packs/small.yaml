# Packs as a busy engineer writes them, on five subjects. They are model-written.
id: small
locale: en
entities:
  - {name: bed, values: [roses, tomatoes, lawn, herbs, orchard]}
  - {name: seat, values: [driver, passenger, rear]}
  - {name: service, values: [billing, search, gateway, checkout]}
  - {name: environment, values: [staging, production, {value: test, synonyms: [sandbox]}]}
  - {name: colleague, values: [Ines, Kofi, Mei, Ravi]}
  - {name: exercise, values: [squats, rowing, yoga, running, cycling]}
intents:
  - id: garden.water
    description: Water a bed
    patterns: [{type: template, value: "water [the] {bed} [for {length}]"}]
    examples: ["give the [roses](bed) some water", "run the sprinkler on the [lawn](bed) for [ten minutes](length)", "soak the [herbs](bed)", "the [tomatoes](bed) need watering", "water the [orchard](bed)", start watering]
    slots: [{name: bed, required: true}, {name: length, type: Duration}]
  - id: garden.stop
    description: Stop the sprinklers
    examples: [stop watering, turn off the sprinklers, shut the water off, stop the sprinkler, enough water, sprinklers off]
  - id: mower.start
    description: Send the mower out
    examples: [mow the grass, start the mower, send the mower out, cut the grass, start mowing, get the mower going]
  - id: mower.dock
    description: Send the mower back to its dock
    examples: [dock the mower, bring the mower back, send the mower home, park the mower, stop mowing, mower back to base]
  - id: seat.heat
    description: Heat a seat
    patterns: [{type: template, value: "heat [the] {seat} seat[s]"}]
    examples: ["warm up the [driver](seat) seat", "turn on the [passenger](seat) seat heater", "[rear](seat) seat heating on", "heat my seat", "switch on the seat heating"]
    slots: [{name: seat, defaultValue: driver}]
  - id: window.open
    description: Open a window of the car
    examples: ["open the [driver](seat) window", "roll down the [rear](seat) windows", "lower my window", "[passenger](seat) window down", open a window]
    slots: [{name: seat}]
  - id: cruise.set
    description: Set the cruise control
    patterns: [{type: template, value: "set [the] cruise [control] to {speed}"}]
    examples: ["hold the speed at [90](speed)", "cruise at [110](speed)", "keep it at [70](speed)", "cruise control [100](speed)", "change the cruising speed to [80](speed)"]
    slots: [{name: speed, type: Number, required: true}]
  - id: route.start
    description: Navigate to a place
    examples: ["navigate to [the airport](place)", "take me to [Lisbon](place)", "directions to [the harbour](place)", "drive to [Oslo](place)", "find a route to [Ghent](place)", start navigation]
    slots: [{name: place, type: Text, required: true}]
  - id: trunk.open
    description: Open the trunk
    examples: [open the trunk, pop the trunk, open the boot, release the tailgate, unlock the trunk]
  - id: service.deploy
    description: Deploy a service
    patterns: [{type: template, value: "deploy {service} to {environment}"}]
    examples: ["ship [search](service) to [production](environment)", "release [billing](service) on [staging](environment)", "roll out [gateway](service)", "push [checkout](service) to [test](environment)", "deploy [search](service)"]
    slots: [{name: service, required: true}, {name: environment, required: true}]
  - id: service.restart
    description: Restart a service
    examples: ["restart [billing](service)", "bounce the [gateway](service) service", "reboot [search](service) in [staging](environment)", "restart the [checkout](service) pods", restart a service]
    slots: [{name: service, required: true}, {name: environment}]
  - id: service.scale
    description: Set how many replicas a service has
    examples: ["scale [search](service) to [4](replicas)", "run [3](replicas) replicas of [billing](service)", "set [gateway](service) to [6](replicas) instances", "resize [checkout](service) to [2](replicas) replicas", scale a service]
    slots: [{name: service, required: true}, {name: replicas, type: Number, required: true}]
  - id: alert.silence
    description: Silence the alerts
    examples: ["silence the alerts for [an hour](length)", mute the pager, "snooze alerts for [20 minutes](length)", silence all alerts, "no more alerts for [two hours](length)"]
    slots: [{name: length, type: Duration}]
  - id: ticket.assign
    description: Assign a ticket to a colleague
    patterns: [{type: template, value: "assign [ticket] {number} to {colleague}"}]
    examples: ["give ticket [42](number) to [Mei](colleague)", "hand [17](number) over to [Ravi](colleague)", "let [Ines](colleague) take ticket [8](number)", "reassign [301](number) to [Kofi](colleague)", assign a ticket]
    slots: [{name: number, type: Number, required: true}, {name: colleague, required: true}]
  - id: ticket.close
    description: Close a ticket
    examples: ["close ticket [12](number)", "resolve [77](number)", "mark ticket [5](number) as solved", "ticket [90](number) is fixed", close a ticket]
    slots: [{name: number, type: Number, required: true}]
  - id: ticket.open
    description: Open a new ticket
    examples: ["open a ticket about [the printer](subject)", "file a bug for [slow logins](subject)", "new ticket: [broken badge reader](subject)", "raise an issue about [backups](subject)", create a ticket]
    slots: [{name: subject, type: Text, required: true}]
  - id: leave.request
    description: Ask for a day off
    examples: ["I want [Friday](day) off", "book a day off on [May 4](day)", "request leave for [tomorrow](day)", "put me down for holiday on [Monday](day)", request time off]
    slots: [{name: day, type: Date, required: true}]
  - id: workout.start
    description: Start a workout
    patterns: [{type: template, value: "start [a|my] {exercise} (workout|session)"}]
    examples: ["begin [rowing](exercise)", "let's do some [yoga](exercise)", "track my [running](exercise)", "time for [cycling](exercise)", start a workout]
    slots: [{name: exercise, required: true}]
  - id: workout.end
    description: End the workout
    examples: [end the workout, stop tracking, finish my session, I'm done training, stop the workout, save this workout]
  - id: weight.log
    description: Log the body weight
    examples: ["log my weight as [72](kilos)", "I weigh [80](kilos) kilos", "record [68](kilos) kilos", "my weight is [75](kilos)", log my weight]
    slots: [{name: kilos, type: Number, required: true}]
  - id: vacuum.start
    description: Start the robot vacuum
    examples: [start the vacuum, vacuum the floor, run the robot cleaner, clean the floors, send the vacuum out, start a cleaning run]
  - id: blinds.raise
    description: Raise the blinds
    examples: [raise the blinds, open the blinds, blinds up, let the daylight in, pull up the shades, open the window shades]
  - id: screen.lock
    description: Lock the computer's screen
    examples: [lock the screen, lock my computer, put the screen lock on, secure this workstation, lock the desktop, start the screen saver]
  - id: backup.run
    description: Run a backup now
    examples: [run a backup, back up my files, start the nightly backup job, take a snapshot, make a backup copy, back everything up]
  - id: cart.empty
    description: Empty the basket
    examples: [empty my basket, clear the cart, remove all items, start my basket over, delete the cart contents, reset the shopping cart]
  - id: recording.start
    description: Record the call
    examples: [start recording, record this call, begin a recording, turn the recorder on, record the meeting audio, hit record]
  - id: camera.off
    description: Turn the camera off
    examples: [turn off my camera, stop my video, camera off, hide my video feed, disable the webcam, switch the video off]
  - id: receipt.print
    description: Print the last receipt
    examples: [print the receipt, print a customer copy, reprint the last receipt, I need a paper receipt, print the sales slip, receipt please]
  - id: clock.in
    description: Clock in for the shift
    examples: [clock me in, start my shift, punch in, log my arrival, begin my work day, sign me in]
  - id: garage.close
    description: Close the garage
    examples: [close the garage, shut the garage door, lower the garage door, garage door down, close up the garage, roll the garage door shut]
