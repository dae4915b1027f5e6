"""Runs a model with transformers on PyTorch: a Request on stdin, a Response on stdout.

reference.go describes both.
"""

import json
import sys
import time

import torch
import transformers


def main() -> None:
    request = json.load(sys.stdin)
    torch.set_num_threads(request["threads"])
    folder, size = request["dir"], request["batch"]
    config = transformers.AutoConfig.from_pretrained(folder)
    classifies = config.architectures[0].endswith("ForSequenceClassification")
    kind = (
        transformers.AutoModelForSequenceClassification
        if classifies
        else transformers.AutoModel
    )
    model = kind.from_pretrained(folder, dtype=torch.float32).eval()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=f"{folder}/tokenizer.json", pad_token="[PAD]"
    )
    tokens = [tokenizer(*pair, return_token_type_ids=True) for pair in request["pairs"]]
    # Inputs of like length share a batch, so that little of it is padding.
    order = sorted(range(len(tokens)), key=lambda i: len(tokens[i]["input_ids"]))

    def run(indexes: list[int]) -> list[list[float]]:
        batch = tokenizer.pad([tokens[i] for i in indexes], return_tensors="pt")
        with torch.inference_mode():
            output = model(**batch)[0]
        if not classifies:
            mask = batch["attention_mask"].unsqueeze(-1)
            output = (output * mask).sum(1) / mask.sum(1)
        rows: list[list[float]] = output.tolist()
        return rows

    run(order[-1:])
    wall, cpu = time.perf_counter_ns(), time.process_time_ns()
    outputs: dict[int, list[float]] = {}
    for start in range(0, len(order), size):
        indexes = order[start : start + size]
        outputs.update(zip(indexes, run(indexes), strict=True))
    response = {
        "wall": time.perf_counter_ns() - wall,
        "cpu": time.process_time_ns() - cpu,
        "inputs": [
            {"ids": t["input_ids"], "types": t["token_type_ids"]} for t in tokens
        ],
        "outputs": [outputs[i] for i in range(len(tokens))],
    }
    json.dump(response, sys.stdout)


if __name__ == "__main__":
    main()
