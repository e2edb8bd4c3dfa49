# A pack whose author writes long examples, and whose handlers still act on each detail. It is model-written.
id: wordy
locale: en
entities:
  - {name: machine, values: [lathe, press, kiln, mixer, conveyor]}
  - {name: course, values: [algebra, chemistry, history, pottery]}
  - {name: pupil, values: [Noor, Tariq, Lena, Piet]}
intents:
  - id: maintenance.plan
    examples: ["schedule a routine maintenance visit for the [lathe](machine)", "arrange a service technician inspection of the [kiln](machine)", "book the yearly safety check for the [press](machine)",
      "plan preventive maintenance work on the [mixer](machine)", "get a service engineer to inspect the [conveyor](machine)", "put a routine inspection visit on the maintenance calendar"]
    slots: [{name: machine, required: true}]
  - id: fault.report
    examples: ["report a mechanical fault on the [press](machine) line", "log an equipment breakdown incident for the [mixer](machine)", "file a defect report about the [kiln](machine) unit",
      "record a new equipment failure for the [lathe](machine)", "raise a breakdown incident ticket on the [conveyor](machine)", "submit a machine fault report form"]
    slots: [{name: machine, required: true}]
  - id: speed.set
    examples: ["set the target line speed of the [conveyor](machine) to [40](speed)", "change the [mixer](machine) motor speed setting to [12](speed)", "run the [lathe](machine) spindle motor at [900](speed)",
      "adjust the operating speed limit of the [press](machine) to [30](speed)", "configure the [kiln](machine) fan speed value to [5](speed)", "update a machine's target speed setting"]
    slots: [{name: machine, required: true}, {name: speed, type: Number, required: true}]
  - id: parts.order
    examples: ["order [two](count) spare parts kits from the usual supplier", "place a purchase order for [5](count) replacement kits", "buy [three](count) more spare service kits",
      "request [10](count) repair parts kits from the stock room", "reorder [4](count) standard spare kits", "create a purchase request for spare parts"]
    slots: [{name: count, type: Number, required: true}]
  - id: shift.hand_over
    patterns: [{type: template, value: "hand over the shift"}]
    examples: [start the shift handover checklist, begin the end of shift handover report, close my shift and notify the next crew, send the handover summary to the incoming crew,
      complete the shift change paperwork, sign off the current production shift]
  - id: pupil.enrol
    examples: ["enrol [Noor](pupil) in the [algebra](course) evening class group", "register student [Piet](pupil) for the [history](course) course programme", "add [Lena](pupil) to the [pottery](course) class attendance list",
      "sign [Tariq](pupil) up for the [chemistry](course) teaching group", "reserve a class place in [algebra](course) for student [Lena](pupil)", "start a new course enrolment form"]
    slots: [{name: pupil, required: true}, {name: course, required: true}]
  - id: absence.note
    examples: ["mark student [Tariq](pupil) absent in the attendance register", "record a school absence for pupil [Noor](pupil)", "log [Lena](pupil) as missing from morning registration",
      "enter an unexcused absence note for [Piet](pupil)", "note in the class register that [Noor](pupil) is absent", "record a student absence entry"]
    slots: [{name: pupil, required: true}]
  - id: grade.enter
    examples: ["enter the final exam grade [8](grade) for student [Piet](pupil)", "record [Lena](pupil)'s test score result as [7](grade)", "save exam mark [9](grade) in the grade book for [Noor](pupil)",
      "give pupil [Tariq](pupil) a final course grade of [6](grade)", "put test result [5](grade) on the report card of [Piet](pupil)", "enter a student's exam result"]
    slots: [{name: pupil, required: true}, {name: grade, type: Number, required: true}]
  - id: parents.write
    examples: ["send the progress report letter to the parents of [Noor](pupil)", "email [Piet](pupil)'s family the school progress summary", "post the term report card home for [Lena](pupil)",
      "share [Tariq](pupil)'s latest progress report with the parents", "forward the school report document to [Noor](pupil)'s guardians", "send a progress report letter home"]
    slots: [{name: pupil, required: true}]
  - id: room.reserve
    examples: ["reserve the science teaching lab for [chemistry](course)", "book a free teaching room for the [history](course) lesson", "find and hold a spare classroom for [algebra](course)",
      "allocate a workshop room to the [pottery](course) class", "put a room reservation in the timetable for [history](course)", "make a classroom reservation request"]
    slots: [{name: course, required: true}]
