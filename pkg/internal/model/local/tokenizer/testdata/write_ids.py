"""Writes the ids that Hugging Face's tokenizers library gives, as JSON lines.

usage: write_ids.py MODEL_DIR... > reference.jsonl
"""

import json
import os
import random
import sys

from tokenizers import Tokenizer

PARTS = [
    "The ferry takes 42 minutes.",
    "wal_level=replica;",
    "4·7%",
    "3.1×10⁴",
    "50 µg",
    "AA+",
    "10–60%",
    "$200M",
    "naïve café",
    "nai\u0308ve cafe\u0301",
    "İstanbul",
    "ΟΔΟΣ",
    "Straße",
    "Tiếng Việt",
    "ﬁne Ⅳ ㎏ ½ ™ …",
    "渡轮需要四十二分钟。",
    "フェリーはﾊﾟｽです",
    "한국어 \u1112\u1161\u11ab",
    "Паром идёт",
    "العَبّارة",
    "नौका",
    "เรือข้ามฟาก",
    "for (i := 0; i < n; i++) {",
    "SELECT * FROM t;",
    "https://example.com/a?b=1#c",
    "`x|y`",
    "“quoted” it’s",
    "👩\u200d🔬🇫🇷",
    "\U00020000\U0010fffd",
    "soft\u00adhyphen\u200b",
    "\x00\x07\ufffd",
    "▁",
    "<0x41>",
    "##ing",
    "x" * 101,
]
GAPS = ["", " ", " ", " ", "  ", "\n", "\r\n", "\t", "\u00a0", "\u3000", "\u0085"]

random.seed(1)
texts = [""] + GAPS[3:] + PARTS
texts += [
    "".join(random.choice(GAPS) + p for p in random.sample(PARTS, 3))
    + random.choice(GAPS)
    for _ in range(260)
]
tokenizers = {
    os.path.basename(d): Tokenizer.from_file(d + "/tokenizer.json")
    for d in sys.argv[1:]
}
for t in tokenizers.values():
    t.no_padding()
    t.no_truncation()
for text in texts:
    ids = {
        name: t.encode(text, add_special_tokens=False).ids
        for name, t in tokenizers.items()
    }
    print(json.dumps({"text": text, "ids": ids}, separators=(",", ":")))
