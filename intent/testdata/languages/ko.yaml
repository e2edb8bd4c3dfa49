id: ko
locale: ko-KR
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "[서재](room) 창문 열어 줘"
      - "[지하실](room) 창문을 열어 주세요"
      - "[차고](room) 창문 좀 열어 줄래?"
      - "[다락방](room) 환기해 줘"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "[서재](room) 창문 닫아 줘"
      - "[차고](room) 창문을 닫아 주세요"
      - "[지하실](room) 창문 좀 닫아 줄래?"
      - "[다락방](room) 창문 닫아"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "[서재](room) 난방 [20](degrees)도로 맞춰 줘"
      - "[지하실](room) 난방을 [16](degrees)도로 설정해 줘"
      - "[차고](room) 온도 [12](degrees)도로 해 주세요"
      - "난방 설정해 줘"
  - id: order.cancel
    examples:
      - "주문 취소해 줘"
      - "주문을 취소하고 싶어요"
      - "내 주문 취소"
      - "구매 취소해 주세요"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "청구서 [12](number)번 결제해 줘"
      - "[3](number)번 청구서 납부해 줘"
      - "청구서 [40](number) 결제하고 싶어요"
  - id: parcel.where
    category: query
    examples:
      - "내 택배 어디 있어?"
      - "배송 언제 와요?"
      - "택배 조회해 줘"
      - "택배 출발했어?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [서재]}
      - {value: cellar, synonyms: [지하실]}
      - {value: attic, synonyms: [다락방]}
      - {value: garage, synonyms: [차고]}
