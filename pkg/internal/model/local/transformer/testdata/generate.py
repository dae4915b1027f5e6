"""Writes tiny random models beside this file, each with PyTorch's outputs in cases.json."""

import json
from pathlib import Path

import torch
import transformers

VOCABULARY = 20


def write(name: str, kind: str, dtype: torch.dtype, **fields: object) -> None:
    torch.manual_seed(1)
    model_class = getattr(transformers, kind)
    config = model_class.config_class(
        vocab_size=VOCABULARY,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=64,
        **fields,
    )
    model = model_class(config).eval()
    # The usual small weights would hide a fault in attention.
    for key, weights in model.named_parameters():
        weights.data.normal_(1 if key.endswith("LayerNorm.weight") else 0, 0.3)
    folder = Path(__file__).parent / name
    model.to(dtype).save_pretrained(folder)
    model.float()

    cases = []
    for length in (1, 2, 5, 6, 13, 16, 33, 64):
        ids = torch.randint(VOCABULARY, (1, length))
        types = torch.randint(2, (1, length))
        with torch.inference_mode():
            output = model(input_ids=ids, token_type_ids=types)[0][0]
        if output.dim() > 1:
            output = output.mean(0)
        want = [round(value, 6) for value in output.tolist()]
        case = {"ids": ids[0].tolist(), "types": types[0].tolist(), "want": want}
        cases.append(json.dumps(case))
    (folder / "cases.json").write_text("[\n" + ",\n".join(cases) + "\n]\n")


def main() -> None:
    deberta = "DebertaV2ForSequenceClassification"
    write(
        "deberta-v3",
        deberta,
        torch.float16,
        hidden_size=16,
        intermediate_size=40,
        num_labels=3,
        relative_attention=True,
        position_buckets=28,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
    )
    write(
        "deberta-v2",
        deberta,
        torch.bfloat16,
        hidden_size=12,
        intermediate_size=21,
        relative_attention=True,
        max_relative_positions=20,
        pos_att_type=["p2c", "c2p"],
        type_vocab_size=2,
        conv_kernel_size=3,
    )
    write("bert", "BertModel", torch.float32, hidden_size=8, intermediate_size=16)
    write(
        "bert-classifier",
        "BertForSequenceClassification",
        torch.float16,
        hidden_size=8,
        intermediate_size=16,
    )


if __name__ == "__main__":
    main()
