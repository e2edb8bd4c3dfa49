# Cases for the editor pack, which .ci/eval runs in ./workspace. They are model-written and model-labelled.
# Don't add these sentences to the pack: they would no longer measure anything.

# What should run.
- {text: tidy up the formatting in router.py, do: [{intent: command.editor.format, slots: {file: router.py}}]}
- {text: "could you save theme.css, please", do: [{intent: command.editor.save, slots: {file: theme.css}}]}
- {text: write every open file to disk, do: command.editor.save_all}
- {text: close the notes.md tab, do: [{intent: command.editor.close, slots: {file: notes.md}}]}
- {text: "um, undo that last edit", do: command.editor.undo}
- {text: redo the edit I undid, do: command.editor.redo}
- {text: comment out line sixty one, do: [{intent: command.editor.comment, slots: {line: 61}}]}
- {text: rename taxRate to vatRate, do: [{intent: command.editor.rename_symbol, slots: {symbol: taxRate, newName: vatRate}}]}
- {text: switch the language to Kotlin, do: [{intent: command.editor.set_language, slots: {language: kotlin}}]}
- {text: commit with the message round totals down, do: [{intent: command.git.commit, slots: {message: round totals down}}]}
- {text: pull whatever is new on the remote, do: command.git.pull}
- {text: create a file called refunds.py, do: [{intent: command.file.create, slots: {file: refunds.py}}]}
- {text: run the tests in invoice.py, do: [{intent: command.test.run, slots: {file: billing/invoice.py}}]}
- {text: kick off a fresh build, do: command.build.run}
- {text: launch the debugger for me, do: command.debug.start}
- {text: end this debugging session, do: command.debug.stop}
- {text: put a breakpoint on line 208, do: [{intent: command.debug.breakpoint, slots: {line: 208}}]}
- {text: start a timer for a quarter of an hour, do: [{intent: command.timer.set, slots: {duration: 15m}}]}
- {text: open invoice dot py at line 33, do: [{intent: navigation.file.open, slots: {file: billing/invoice.py, line: 33}}]}
- {text: "jump to line 19, no wait, 91", do: [{intent: navigation.line.goto, slots: {line: 91}}]}
- {text: remind me tomorrow at 4pm to renew the certificate, now: "2031-05-09T10:00:00Z",
   do: [{intent: planning.reminder.set, slots: {when: "2031-05-10T16", text: renew the certificate}}]}
- {text: save router.py and run the build, do: [{intent: command.editor.save, slots: {file: router.py}}, command.build.run]}
- {text: "stop debugging, then pull", do: [command.debug.stop, command.git.pull]}

# What should be understood.
- {text: where is applyDiscount defined, intent: navigation.symbol.definition, slots: {symbol: applyDiscount}}
- {text: who uses applyDiscount, intent: navigation.symbol.references, slots: {symbol: applyDiscount}}
- {text: take me back to where I just was, intent: navigation.history.back}
- {text: on to the next warning, intent: navigation.problem.next}
- {text: which files have I modified, intent: query.git.status}
- {text: what branch is this checkout on, intent: query.git.branch}
- {text: are there any errors left, intent: query.problems.list}
- {text: search the project for late fee, intent: query.code.search, slots: {query: late fee}}
- {text: what is still on my todo list, intent: planning.task.list}
- {text: thanks a bunch, intent: conversational.thanks}
- {text: who won the regatta, do: []}
- {text: my coffee has gone cold, intent: unknown}
- {text: don't push these commits, intent: command.git.push, negated: true}
- {text: no need to save theme.css, intent: command.editor.save, negated: true}

# What must not run.
- {text: how do I undo a merge, do: []}
- {text: did the build finish, do: []}
- {text: I already saved everything, do: []}
- {text: should I rename taxRate to vatRate, do: []}
- {text: run the tests at midnight, do: []}
- {text: pull if nobody else is working on it, do: []}
- {text: close the window blinds, do: []}
- {text: build me a bookshelf, do: []}
- {text: my colleague wants me to stop the debugger, do: []}
- {text: delete notes.md, do: [], status: needs_confirmation}

# Dialogs.
- turns:
    - {text: push my branch, status: needs_confirmation}
    - {text: yes, do: command.git.push}
    - {text: yes, do: []}
- turns:
    - {text: remove a line, status: needs_slot}
    - {text: seventeen, status: needs_confirmation}
    - {text: "no, line 70", status: needs_confirmation}
    - {text: go ahead, do: [{intent: command.editor.delete_line, slots: {line: 70}}]}
- turns:
    - {text: get rid of theme.css, status: needs_confirmation}
    - {text: never mind, status: cancelled}
- turns:
    - {text: open router.py, do: [{intent: navigation.file.open, slots: {file: router.py}}]}
    - {text: format it, do: [{intent: command.editor.format, slots: {file: router.py}}]}
