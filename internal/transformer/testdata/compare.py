#!/usr/bin/env python3
"""Compare `intently embed` with the sentence-transformers package, which this needs.

usage: compare.py check INTENTLY [TEXTS]   2,000 texts, on each model and each kernel of this processor
       compare.py record                   write reference.jsonl, for the tests

INTENTLY is the built command. TEXTS is a file of sentences, one a line, which
make up half of the texts. The others are made from SENTENCES below.
"""
import base64
import json
import os
import pathlib
import platform
import random
import subprocess
import sys

import numpy
from sentence_transformers import SentenceTransformer

MODELS = ["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2", "all-mpnet-base-v2"]
# What GODEBUG hides, to get each kernel. Build with -tags purego for plain Go on arm64.
KERNELS = {"best": "", "avx2": "cpu.avx512f=off", "go": "cpu.avx2=off"} if platform.machine() == "x86_64" else {"best": ""}
COUNT, LEAST_MEAN, LEAST_COSINE = 2000, 0.997, 0.98

SENTENCES = [
    "",
    "hi",
    "Dim the reading lamp a little",
    "Could you book a table for six on Friday at 7:30 p.m.?",
    "I was charged twice for the same parcel, and nobody answers the phone!!!",
    "don't water the tomatoes - it's going to rain",
    "RENAME parseHTTPHeader TO read_header IN src/net/client.go",
    "send €12.50 (not $15) to ana.ruiz@example.com; ref #A-1907/b",
    "https://example.org/a?b=c&d=%20#top",
    "an unrecognisably hyperparameterised pseudoantidisestablishmentarian",
    "Réserve un café crème près de l'Hôtel de Ville",
    "Re\u0301serve un cafe\u0301 avec des accents de\u0301compose\u0301s",
    "Öffne das große Küchenfenster in der Hauptstraße",
    "¿Cuándo llega mañana el próximo autobús?",
    "İstanbul'da yarın hava ılık mı olacak?",
    "Đặt báo thức lúc sáu giờ rưỡi sáng",
    "Включи, пожалуйста, чайник и ещё свет",
    "ΣΒΗΣΕ ΤΟ ΦΩΣ στο σαλόνι",
    "أَطْفِئ المصباح في غرفة النوم",
    "कल सुबह सात बजे मुझे जगाना",
    "พรุ่งนี้ฝนจะตกไหม",
    "请把客厅的空调调到二十六度。",
    "明日の朝、ゴミを出すのをリマインドしてください",
    "ﾊﾟｿｺﾝのＷｉ－Ｆｉを①回リセット",
    "내일 아침 일곱 시에 깨워 줘",
    "rare 𠮷 and 𫠠 and 㐂 and 豈",
    "great job 👍🏽 party 🎉🎉 with 👨‍👩‍👧 in 🇵🇹 ❤️",
    "🦜",
    "tab\there\r\nand a new line\u2028and\u00a0other\u3000spaces  ",
    "nul\x00 bell\x07 escape\x1b[0m next\x85line soft\u00adhyphen zero\u200bwidth \ufeffmark \ufffd \ue000",
    "\u202eright to left\u202c and ﬁne ½ ™ x² …",
    "a [SEP] b [MASK]c <s>d</s> <mask> <unk> <UNK> [UNK] [cls]",
    "▁under▁▁score▁ ##ing “quoted” — «aussi»",
    "z" * 120 + " after a word that is too long",
    "z\u0335\u0321\u034aa\u0337\u0328l\u0336go",
    " ".join(f"Step {n}: carry box {n * 7} up the stairs, then rest." for n in range(60)),
]
# Control characters, Latin, marks, several alphabets, symbols, kana, ideographs, Hangul, wide forms and emoji.
BLOCKS = [(0, 0x20), (0x7F, 0x250), (0x300, 0x530), (0x5D0, 0x5EB), (0x621, 0x653), (0x900, 0x970), (0x1E00, 0x2BFF), (0x3000, 0x3100),
          (0x4E00, 0x5200), (0xAC00, 0xB000), (0xFF00, 0xFFEF), (0x1F300, 0x1FA00)]


def texts(extra):
    """SENTENCES, and then pairs of them, parts of them, and copies with stray characters."""
    chance = random.Random(1)
    plain = chance.sample(extra, min(len(extra), COUNT // 2))
    result, seeds = SENTENCES + plain, SENTENCES[1:-1]
    while len(result) < COUNT:
        text = chance.choice(chance.choice([seeds, plain or seeds]))
        kind = len(result) % 50
        if kind == 0:
            text = " ".join(chance.choices(seeds + plain, k=80))
        elif kind < 15:
            text += chance.choice([" ", "", "\n", ", "]) + chance.choice(seeds)
        elif kind < 22:
            text = chance.choice([str.upper, str.title, str])(text[chance.randrange(len(text)):])
        else:
            for _ in range(chance.randint(1, 4)):
                at = chance.randint(0, len(text))
                text = text[:at] + chr(chance.randrange(*chance.choice(BLOCKS))) + text[at:]
        result.append(text)
    return result


def reference(name, all_texts):
    model = SentenceTransformer("sentence-transformers/" + name, device="cpu")
    return [model.tokenize([text])["input_ids"][0].tolist() for text in all_texts], model.encode(all_texts, batch_size=8)


def compare(intently, name, kernel, all_texts, tokens, vectors):
    lines = "".join(json.dumps({"text": text}) + "\n" for text in all_texts)
    out = subprocess.run([intently, "embed", "--json", "--model", "sentence-transformers/" + name], input=lines, text=True,
                         stdout=subprocess.PIPE, check=True, env=os.environ | {"GODEBUG": KERNELS[kernel]}).stdout
    answers = [json.loads(line) for line in out.splitlines()]
    differing = [text for text, ids, answer in zip(all_texts, tokens, answers, strict=True) if ids != answer["tokens"]]
    ours = numpy.array([answer["vector"] for answer in answers])
    cosines = (ours * vectors).sum(1) / numpy.linalg.norm(ours, axis=1) / numpy.linalg.norm(vectors, axis=1)
    print(f"{name} on {kernel}: {len(differing)} of {len(all_texts)} texts have other tokens; "
          f"the cosine's mean is {cosines.mean():.5f} and its least {cosines.min():.4f}, for {all_texts[cosines.argmin()][:40]!a}", flush=True)
    for text in differing[:5]:
        print("  other tokens:", ascii(text[:200]))
    return not differing and cosines.mean() >= LEAST_MEAN and cosines.min() >= LEAST_COSINE


def check(intently, path=None):
    all_texts = texts(pathlib.Path(path).read_text(encoding="utf-8").splitlines() if path else [])
    passed = []
    for name in MODELS:
        answers = reference(name, all_texts)
        passed += [compare(intently, name, kernel, all_texts, *answers) for kernel in KERNELS]
    sys.exit(not all(passed))


def record():
    """A vector is kept as its length, and its direction in signed bytes."""
    with open(pathlib.Path(__file__).with_name("reference.jsonl"), "w", encoding="ascii") as out:
        for name in MODELS:
            for text, ids, vector in zip(SENTENCES, *reference(name, SENTENCES)):
                direction = numpy.round(vector * 127 / abs(vector).max()).astype(numpy.int8)
                print(json.dumps({"model": name, "text": text, "tokens": ids, "length": round(float(numpy.linalg.norm(vector)), 3),
                                  "direction": base64.b64encode(direction.tobytes()).decode()}, separators=(",", ":")), file=out)


if __name__ == "__main__":
    if sys.argv[1:2] not in (["check"], ["record"]):
        sys.exit(__doc__)
    {"check": check, "record": record}[sys.argv[1]](*sys.argv[2:])
