- {text: don't start a timer for an hour, intent: timer.set, negated: true}
- {text: how do I set a timer for an hour, do: []}
- text: heat the house tomorrow
  now: 2031-05-09T12:00:00Z
  do: [{intent: heating.plan, slots: {day: 2031-05-10}}]
- turns:
    - {text: kitchen lights on, do: [{intent: lights.on, slots: {room: kitchen}}]}
    - {text: again, do: [{intent: lights.on, slots: {room: kitchen}}]}
