openapi: 3.1.0
info:
  title: intently
  version: 1.0.0
  description: >-
    Turns a sentence into an intent, its values, a confidence and what may be done about it.
    Later releases may add fields to any answer.
  license: {name: MIT, identifier: MIT}
security: [{token: []}, {}]
paths:
  /api/intents/classify:
    post:
      operationId: classify
      summary: Understand one sentence, and say why. It changes nothing.
      parameters: [{$ref: "#/components/parameters/User"}]
      requestBody: {$ref: "#/components/requestBodies/Query"}
      responses:
        "200":
          description: The result. "I don't know" and "one of these two" are results too.
          content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLong"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}
  /api/sessions/{id}/turns:
    parameters: [{$ref: "#/components/parameters/Session"}]
    post:
      operationId: takeTurn
      summary: Take one turn of a conversation.
      description: The body's session, user and now are ignored. The path, the header and the server's clock give them.
      parameters: [{$ref: "#/components/parameters/User"}, {$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {$ref: "#/components/requestBodies/Query"}
      responses:
        "200":
          description: The end of the turn. Act on a result, here or in rest, only if its status is executed.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reply"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "409":
          description: A request with this id was taken and hasn't finished (REQUEST_IN_PROGRESS).
          headers: {Retry-After: {$ref: "#/components/headers/RetryAfter"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
        "422":
          description: The id was used for another text (REQUEST_ID_REUSED).
          content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
        "413": {$ref: "#/components/responses/TooLong"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}
  /api/sessions/{id}/history:
    parameters: [{$ref: "#/components/parameters/Session"}]
    get:
      operationId: getHistory
      summary: List the session's last turns, of all its users, the oldest first.
      responses:
        "200":
          description: The turns. An unknown session has none.
          content: {application/json: {schema: {$ref: "#/components/schemas/History"}}}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deleteHistory
      summary: Forget the session's turns and its pending questions.
      responses:
        "204": {description: "The session is gone, or never was."}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}
  /api/entities/extract:
    post:
      operationId: extract
      summary: Find numbers, dates, files and other values, without a pack.
      requestBody: {$ref: "#/components/requestBodies/Query"}
      responses:
        "200":
          description: The values, in the order of the text.
          content: {application/json: {schema: {$ref: "#/components/schemas/Extraction"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLong"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}
  /api/intentions/encode:
    post:
      operationId: encode
      summary: Encode a request about business data as labels and a quaternion.
      requestBody: {$ref: "#/components/requestBodies/Query"}
      responses:
        "200":
          description: The intention.
          content: {application/json: {schema: {$ref: "#/components/schemas/Vector"}}}
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLong"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}
  /api/packs:
    get:
      operationId: listPacks
      summary: List the packs in use, and say whether an edit of them was refused.
      responses:
        "200":
          description: The packs.
          content: {application/json: {schema: {$ref: "#/components/schemas/Packs"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/intents:
    get:
      operationId: listIntents
      summary: List what can be said. It changes only when the packs' loadedAt does.
      responses:
        "200":
          description: Every intent, with what all the packs say of it.
          content: {application/json: {schema: {$ref: "#/components/schemas/Catalogue"}}}
        default: {$ref: "#/components/responses/Error"}
  /healthz:
    get:
      operationId: checkAlive
      summary: Check that the server answers.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
  /readyz:
    get:
      operationId: checkReady
      summary: Check that the session store answers too.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "Needed when the server has INTENTLY_TOKEN, as it must off loopback."}
  parameters:
    Session: {name: id, in: path, required: true, description: At most 256 bytes., schema: {type: string}}
    User:
      name: X-User-Id
      in: header
      description: Who is speaking, in at most 256 bytes. The calling service sets it. Requests without it count as one user.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: The same as the body's id.
      schema: {type: string}
  headers:
    RetryAfter: {description: Seconds to wait before trying again., schema: {type: integer}}
  requestBodies:
    Query:
      required: true
      content: {application/json: {schema: {$ref: "#/components/schemas/Query"}, example: {text: open main.go at line 42}}}
  responses:
    Healthy:
      description: All is well.
      content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
    Malformed:
      description: The text is blank (TRANSCRIPT_EMPTY), or the request can't be read (UNKNOWN).
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
    TooLong:
      description: The text or the body is over its limit (TRANSCRIPT_TOO_LONG).
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
    Unavailable:
      description: The session store failed (STORE_UNAVAILABLE), or too many requests are in flight (OVERLOADED). No handler ran.
      headers: {Retry-After: {$ref: "#/components/headers/RetryAfter"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
    Error:
      description: 401 or 403 (NOT_AUTHORIZED), 500, or 504 after the server's time-out.
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
  schemas:
    Query:
      type: object
      required: [text]
      properties:
        text: {type: string}
        session: {type: string, description: 'For classify, the session whose history resolves "it" and "again".'}
        locale: {type: string, description: A BCP 47 tag. Without one the text's script decides.}
        now: {type: string, format: date-time, description: What dates are relative to. The default is the server's time.}
        timeZone: {type: string, description: "The user's zone, such as Europe/Paris. The default is that of now."}
        recentSymbols: {$ref: "#/components/schemas/Strings"}
        states: {$ref: "#/components/schemas/Strings"}
        id: {type: string, description: "Makes a turn safe to retry: one that repeats an id of its session and user runs nothing, and gets the first reply."}
        answers: {type: string, description: "The question of the reply that the text answers. If another is open by now, the turn does nothing."}
        values:
          type: object
          description: More values of the packs' entities, by an entity's name, such as this user's contacts.
          additionalProperties:
            type: array
            items:
              anyOf:
                - {type: string}
                - {type: object, required: [value], properties: {value: {type: string}, synonyms: {$ref: "#/components/schemas/Strings"}}}
        defaults: {type: object, description: "Values for slots that the text leaves empty, by a slot's name."}
    Result:
      type: object
      required: [intentId, confidence, negated, requiresConfirmation, access, missingSlots, modifiers, entities, alternatives, metadata, timestamp]
      properties:
        intentId: {type: string, description: '"unknown" when no intent is likely enough.'}
        category: {$ref: "#/components/schemas/Category"}
        subcategory: {type: string}
        action: {type: string}
        confidence: {$ref: "#/components/schemas/Confidence"}
        negated: {type: boolean}
        requiresConfirmation: {type: boolean}
        access: {type: string, enum: [none, read, write, full]}
        missingSlots: {$ref: "#/components/schemas/Strings"}
        modifiers: {$ref: "#/components/schemas/Strings"}
        entities: {$ref: "#/components/schemas/Entities"}
        unexplained:
          type: array
          description: Words that could change the command, and that its reading has no place for. Don't act on it without asking.
          items:
            type: object
            required: [text, startIndex, endIndex, reason]
            properties:
              text: {type: string}
              startIndex: {$ref: "#/components/schemas/Offset"}
              endIndex: {$ref: "#/components/schemas/Offset"}
              reason: {type: string, enum: [words, value, time, condition, role, request]}
        rest: {type: array, description: "The sentence's further requests, in order.", items: {$ref: "#/components/schemas/Result"}}
        alternatives:
          type: array
          items:
            type: object
            required: [intentId, confidence, reason]
            properties:
              intentId: {type: string}
              category: {$ref: "#/components/schemas/Category"}
              confidence: {$ref: "#/components/schemas/Confidence"}
              reason: {type: string}
        metadata:
          type: object
          required: [classifierType, processingTimeMs, normalizationApplied, disambiguationRequired, explanation]
          properties:
            classifierType: {type: string, enum: [rule-based, learned, llm, hybrid]}
            processingTimeMs: {type: number, minimum: 0}
            normalizationApplied: {$ref: "#/components/schemas/Strings"}
            disambiguationRequired: {type: boolean}
            explanation: {type: string}
            llmModel: {type: string}
            llmTokensUsed: {type: integer}
            span: {$ref: "#/components/schemas/Span", description: "Where the request stands, in a sentence that has more than it."}
            asides:
              type: array
              description: The sentence's greetings, reasons and remarks, which were passed over. Only the first request lists them.
              items: {$ref: "#/components/schemas/Span"}
        timestamp: {type: string, format: date-time}
    Entity:
      type: object
      required: [type, value, normalizedValue, confidence, startIndex, endIndex, metadata]
      properties:
        slot: {type: string}
        type: {type: string, enum: [Number, Duration, Date, FilePath, CodeSymbol, LineNumber, LanguageName, Custom, Money, Measure, Percent, Ordinal, Recurrence, Email, URL, Phone]}
        name: {type: string, description: The pack's name for a Custom entity.}
        value: {type: string, description: The words as they were said.}
        normalizedValue: {description: "What they mean. A Duration is seconds, and a Date is {start, end, grain}."}
        confidence: {$ref: "#/components/schemas/Confidence"}
        startIndex: {$ref: "#/components/schemas/Offset"}
        endIndex: {$ref: "#/components/schemas/Offset"}
        metadata:
          type: object
          required: [extractorType, resolved]
          properties:
            extractorType: {type: string, enum: [regex, ner, llm, custom]}
            resolved: {type: boolean}
            validationError: {type: string}
            contextHint: {type: string}
            choices: {$ref: "#/components/schemas/Strings"}
            sensitive: {type: boolean}
    Reply:
      type: object
      required: [status, prompt, result]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        prompt: {type: string, description: "What to say to the user. That of the first reply includes those of its rest."}
        slot: {type: string, description: The slot that needs_slot asks for.}
        choices: {$ref: "#/components/schemas/Strings"}
        result: {$ref: "#/components/schemas/Result"}
        rest:
          type: array
          description: The further requests that the turn worked on. If it ends in a question, that is the last of them.
          items: {$ref: "#/components/schemas/Reply"}
        question: {type: string, description: "A token, set whenever an answer is awaited. Send it back as answers."}
        replayed: {type: boolean, description: "The request repeated an id, so this is the first one's reply, without sensitive values."}
        outcome:
          type: object
          required: [nextAction]
          properties:
            message: {type: string}
            data: {description: Whatever the handler returned.}
            ask: {type: string, description: The slot that the handler asks for.}
            nextAction: {type: string, enum: [continue, wait, terminate]}
            error: {$ref: "#/components/schemas/Error"}
    History:
      type: object
      required: [turns]
      properties:
        turns:
          type: array
          items:
            type: object
            required: [text, intentId, status, timestamp]
            properties:
              text: {type: string}
              user: {type: string}
              intentId: {type: string}
              status: {anyOf: [{$ref: "#/components/schemas/Status"}, {const: running}]}
              entities: {$ref: "#/components/schemas/Entities"}
              timestamp: {type: string, format: date-time}
    Extraction:
      type: object
      required: [entities]
      properties:
        entities: {$ref: "#/components/schemas/Entities"}
    Vector:
      type: object
      required: [action, entity, otherEntities, attributes, regime, type, typeNumber, negated, confidence, quaternion]
      properties:
        action: {type: string}
        entity: {type: string}
        otherEntities: {$ref: "#/components/schemas/Strings"}
        attributes: {$ref: "#/components/schemas/Strings"}
        regime: {type: string}
        type: {type: string}
        typeNumber: {type: integer}
        negated: {type: boolean}
        confidence: {$ref: "#/components/schemas/Confidence"}
        quaternion:
          type: object
          required: [w, x, "y", z]
          properties: {w: {type: number}, x: {type: number}, "y": {type: number}, z: {type: number}}
    Packs:
      type: object
      required: [packs, loadedAt]
      properties:
        packs:
          type: array
          items:
            type: object
            required: [id, intents]
            properties:
              id: {type: string}
              version: {type: string}
              intents:
                type: array
                items:
                  type: object
                  required: [id]
                  properties: {id: {type: string}, description: {type: string}, example: {type: string}}
        loadedAt: {type: string, format: date-time}
        reloadError: {type: string, description: Why the files as they are now were refused.}
    Catalogue:
      type: object
      required: [intents, entities, locales]
      properties:
        intents:
          type: array
          items:
            type: object
            required: [id]
            properties:
              id: {type: string}
              description: {type: string}
              confirmationRequired: {type: boolean}
              states: {$ref: "#/components/schemas/Strings"}
              slots:
                type: array
                items:
                  type: object
                  required: [name, type]
                  properties: {name: {type: string}, type: {type: string}, required: {type: boolean}}
              patterns:
                type: array
                items:
                  type: object
                  required: [type, value]
                  properties: {type: {type: string, enum: [template, regex, keywords, llm-prompt]}, value: {type: string}}
              examples: {$ref: "#/components/schemas/Strings"}
        entities: {type: object, description: "The listed values, by an entity's name.", additionalProperties: {$ref: "#/components/schemas/Strings"}}
        locales: {$ref: "#/components/schemas/Strings"}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Error"}
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string, examples: [TRANSCRIPT_EMPTY, STORE_UNAVAILABLE, HANDLER_FAILED]}
        message: {type: string}
        recoverable: {type: boolean}
        remediation: {type: string}
    Status: {type: string, enum: [executed, failed, needs_slot, needs_choice, needs_confirmation, cancelled, declined, unknown, unhandled]}
    Category: {type: string, enum: [command, query, navigation, planning, conversational]}
    Confidence: {type: number, minimum: 0, maximum: 1}
    Offset: {type: integer, minimum: -1, description: "In bytes of the text's UTF-8, or -1 for a value that the text doesn't say."}
    Span: {type: array, description: "The start and end of some words, in bytes.", items: {type: integer}, minItems: 2, maxItems: 2}
    Entities: {type: array, items: {$ref: "#/components/schemas/Entity"}}
    Strings: {type: array, items: {type: string}}
