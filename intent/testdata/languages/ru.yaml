id: ru
locale: ru-RU
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Открой окно в [кабинете](room)"
      - "Открыть окно в [подвале](room)"
      - "Можешь открыть окно в [гараже](room)?"
      - "Проветри [мансарду](room)"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Закрой окно в [кабинете](room)"
      - "Закрыть окно в [гараже](room)"
      - "Можешь закрыть окно в [подвале](room)?"
      - "Закройте окна на [мансарде](room)"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Поставь отопление в [кабинете](room) на [20](degrees) градусов"
      - "Отопление в [подвале](room) на [16](degrees) градусов"
      - "Установи температуру в [гараже](room) [12](degrees)"
      - "Настрой отопление"
  - id: order.cancel
    examples:
      - "Отмени мой заказ"
      - "Хочу отменить заказ"
      - "Отмена заказа"
      - "Отмените покупку"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Оплати счёт [12](number)"
      - "Оплатить счёт номер [3](number)"
      - "Хочу оплатить счёт [40](number)"
  - id: parcel.where
    category: query
    examples:
      - "Где моя посылка?"
      - "Когда будет доставка?"
      - "Отследить посылку"
      - "Посылка уже в пути?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [кабинет]}
      - {value: cellar, synonyms: [подвал]}
      - {value: attic, synonyms: [мансарда]}
      - {value: garage, synonyms: [гараж]}
