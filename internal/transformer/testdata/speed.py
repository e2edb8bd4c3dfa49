#!/usr/bin/env python3
"""Time all-MiniLM-L6-v2 in `intently embed` and in ONNX Runtime, one sentence at a time on one core. For Linux.

usage: speed.py INTENTLY TEXTS

INTENTLY is the built command, and TEXTS a file of sentences, one a line. This
needs onnxruntime, tokenizers and huggingface_hub. The contenders take turns,
and are charged their CPU time, so that other load harms all alike. The
command's time includes reading and writing JSON.
"""
import json
import os
import pathlib
import statistics
import subprocess
import sys
import time

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

TURN, ROUNDS = 50, 20


def onnx(file):
    repository, options = "Xenova/all-MiniLM-L6-v2", onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(repository, file), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(repository, "tokenizer.json"))
    tokenizer.no_padding()

    def embed(text):
        ids = numpy.array([tokenizer.encode(text).ids])
        vector = session.run(None, {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)})[0][0].mean(0)
        return vector / numpy.linalg.norm(vector)

    return embed, time.process_time


def ours(intently, hidden):
    child = subprocess.Popen([intently, "embed", "--json", "--model", "sentence-transformers/all-MiniLM-L6-v2"], text=True,
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | {"GODEBUG": hidden, "GOMAXPROCS": "1"})
    process = pathlib.Path(f"/proc/{child.pid}")

    def embed(text):
        print(json.dumps({"text": text}), file=child.stdin, flush=True)
        assert '"vector"' in child.stdout.readline()

    def clock():
        return sum(int(f.read_text().split()[0]) for f in process.glob("task/*/schedstat")) / 1e9

    embed("hello")
    resident = next(line for line in (process / "status").read_text().splitlines() if line.startswith("VmRSS"))
    print(f"starting and loading: {clock():.2f} s, {int(resident.split()[1]) / 1024:.0f} MiB resident")
    return embed, clock


def main(intently, path):
    texts = pathlib.Path(path).read_text(encoding="utf-8").splitlines()
    texts = texts[::max(1, len(texts) // (TURN * ROUNDS))]
    contenders = {"intently": ours(intently, ""), "intently, AVX2": ours(intently, "cpu.avx512f=off"),
                  "ONNX Runtime, int8": onnx("onnx/model_quantized.onnx"), "ONNX Runtime, float32": onnx("onnx/model.onnx")}
    seconds = {name: [] for name in contenders}
    for start in range(0, min(len(texts), TURN * ROUNDS), TURN):
        turn = texts[start:start + TURN]
        for name, (embed, clock) in contenders.items():
            before = clock()
            for text in turn:
                embed(text)
            seconds[name].append((clock() - before) / len(turn))
    for name, times in seconds.items():
        print(f"{name}: {1e3 * statistics.median(times):.2f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
