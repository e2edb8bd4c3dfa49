id: ar
locale: ar
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "افتح نافذة [المكتب](room)"
      - "فتح النافذة في [القبو](room)"
      - "ممكن تفتح شباك [المرآب](room)؟"
      - "افتح النوافذ في [العلية](room)"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "أغلق نافذة [المكتب](room)"
      - "إغلاق النافذة في [المرآب](room)"
      - "ممكن تسكر شباك [القبو](room)؟"
      - "أغلق النوافذ في [العلية](room)"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "اضبط التدفئة في [المكتب](room) على [20](degrees) درجة"
      - "تدفئة [القبو](room) على [16](degrees) درجة"
      - "اجعل حرارة [المرآب](room) [12](degrees)"
      - "اضبط التدفئة"
  - id: order.cancel
    examples:
      - "ألغ طلبي"
      - "أريد إلغاء الطلب"
      - "إلغاء الطلبية"
      - "ألغِ عملية الشراء"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "ادفع الفاتورة [12](number)"
      - "دفع الفاتورة رقم [3](number)"
      - "أريد دفع الفاتورة [40](number)"
  - id: parcel.where
    category: query
    examples:
      - "أين شحنتي؟"
      - "متى يصل الطرد؟"
      - "تتبع الشحنة"
      - "هل خرجت شحنتي؟"
entities:
  - name: room
    values:
      - {value: office, synonyms: [مكتب]}
      - {value: cellar, synonyms: [قبو]}
      - {value: attic, synonyms: [علية]}
      - {value: garage, synonyms: [مرآب]}
