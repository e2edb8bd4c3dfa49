id: ja
locale: ja-JP
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "[書斎](room)の窓を開けて"
      - "[地下室](room)の窓を開けてください"
      - "[ガレージ](room)の窓を開けてくれる？"
      - "[屋根裏](room)を換気して"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "[書斎](room)の窓を閉めて"
      - "[ガレージ](room)の窓を閉めてください"
      - "[地下室](room)の窓を閉めてくれる？"
      - "[屋根裏](room)の窓閉めて"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "[書斎](room)の暖房を[20](degrees)度にして"
      - "[地下室](room)の暖房を[16](degrees)度に設定して"
      - "[ガレージ](room)の温度を[12](degrees)度にしてください"
      - "暖房を設定して"
  - id: order.cancel
    examples:
      - "注文をキャンセルして"
      - "注文をキャンセルしたい"
      - "注文を取り消してください"
      - "購入をキャンセル"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "請求書[12](number)を支払って"
      - "[3](number)番の請求書を払って"
      - "請求書[40](number)を支払いたい"
  - id: parcel.where
    category: query
    examples:
      - "荷物はどこ？"
      - "配達はいつですか？"
      - "荷物を追跡して"
      - "荷物は発送された？"
entities:
  - name: room
    values:
      - {value: office, synonyms: [書斎]}
      - {value: cellar, synonyms: [地下室]}
      - {value: attic, synonyms: [屋根裏]}
      - {value: garage, synonyms: [ガレージ]}
