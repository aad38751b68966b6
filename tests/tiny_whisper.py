"""A Whisper checkpoint in the published layout, tiny and with random weights."""

import json

import numpy as np
from safetensors.numpy import save

WIDTH, BANDS = 16, 80
SPECIAL = "endoftext startoftranscript transcribe startoflm startofprev nocaptions notimestamps"


def checkpoint():
    """Its files, by name."""
    # Byte-level tokenizers spell each byte as one printable character.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256), *range(256, 324)]
    tokens = [*map(chr, printable), *(f"<|{name}|>" for name in SPECIAL.split())]
    size = len(tokens) + 1501  # and the timestamps
    config = {"vocab_size": size}
    for stack in ("encoder", "decoder"):
        config |= {f"{stack}_layers": 1, f"{stack}_attention_heads": 2}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(_tokenizer(tokens)).encode(),
        "model.safetensors": save(_tensors(size)),
    }


def _tokenizer(tokens):
    by_bytes = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": True,
        "use_regex": True,
    }
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    numbered = list(enumerate(tokens))
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": n, "content": token, "special": True, **flags} for n, token in numbered[256:]
        ],
        "pre_tokenizer": by_bytes,
        "decoder": by_bytes,
        "model": {"type": "BPE", "vocab": {token: n for n, token in numbered[:256]}, "merges": []},
    }


def _tensors(size):
    shapes = {
        "encoder.conv1": (WIDTH, BANDS, 3),
        "encoder.conv2": (WIDTH, WIDTH, 3),
        "encoder.embed_positions": (1500, WIDTH),
        "decoder.embed_positions": (448, WIDTH),
        "decoder.embed_tokens": (size, WIDTH),
    }
    for stack, attentions in (("encoder", ["self"]), ("decoder", ["self", "encoder"])):
        layer = f"{stack}.layers.0"
        shapes |= dict.fromkeys([f"{stack}.layer_norm", f"{layer}.final_layer_norm"], (WIDTH,))
        shapes |= dict.fromkeys([f"{layer}.fc1", f"{layer}.fc2"], (WIDTH, WIDTH))
        for kind in attentions:
            shapes[f"{layer}.{kind}_attn_layer_norm"] = (WIDTH,)
            for part in ("q", "k", "v", "out"):
                shapes[f"{layer}.{kind}_attn.{part}_proj"] = (WIDTH, WIDTH)
    random = np.random.default_rng(0)
    return {
        f"model.{name}.weight": random.normal(0, 0.3, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
