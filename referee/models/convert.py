"""Turn a published Whisper or BERT checkpoint into a CTranslate2 model, with numpy alone.

Run as `python -m referee.models.convert SOURCE TARGET [ADAPTER]`, so that its memory is given back.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import (
    Activation,
    TransformerEncoderModelSpec,
    TransformerEncoderSpec,
    WhisperSpec,
)
from ctranslate2.specs.common_spec import EmbeddingsMerge
from safetensors.numpy import load_file


class Checkpoint:
    """Copies tensors, by their published names, into the layers of a model spec."""

    def __init__(self, path: Path) -> None:
        self.tensors = {k.removeprefix("model."): v for k, v in load_file(path).items()}

    def adapt(self, path: Path) -> None:
        """Merge in a low-rank adapter, so that it costs nothing when the model runs."""
        adapter = load_file(path)
        for layer in (name.removesuffix(".up") for name in adapter if name.endswith(".up")):
            up, down = (adapter[f"{layer}.{half}"].astype(np.float32) for half in ("up", "down"))
            self.tensors[f"{layer}.weight"] = self.weight(layer) + up @ down

    def weight(self, name: str) -> Any:
        return self.tensors[f"{name}.weight"].astype(np.float32, copy=False)

    def bias(self, name: str) -> Any:
        absent = np.zeros(len(self.weight(name)))  # the key projections have none
        return self.tensors.get(f"{name}.bias", absent).astype(np.float32, copy=False)

    def linear(self, layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([self.weight(name) for name in names])
        layer.bias = np.concatenate([self.bias(name) for name in names])

    def norm(self, layer: Any, name: str) -> None:
        layer.gamma, layer.beta = self.weight(name), self.bias(name)

    def attention(self, layer: Any, name: str, *fused: str) -> None:
        for linear, parts in zip(layer.linear, (*fused, "out"), strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in parts.split()))
        self.norm(layer.layer_norm, f"{name}_layer_norm")

    def stack(self, stack: Any, name: str) -> None:
        stack.position_encodings.encodings = self.weight(f"{name}.embed_positions")
        self.norm(stack.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(stack.layer):
            prefix = f"{name}.layers.{number}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", "q k v")
            if name == "decoder":
                self.attention(layer.attention, f"{prefix}.encoder_attn", "q", "k v")
            self.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.linear(layer.ffn.linear_1, f"{prefix}.fc2")
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")


def vocabulary(source: Path, size: int) -> list[str]:
    tokenizer = json.loads((source / "tokenizer.json").read_text("utf-8"))
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    return [by_id.get(number, f"<|{number}|>") for number in range(size)]


def whisper(checkpoint: Checkpoint, config: dict[str, Any]) -> Any:
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    checkpoint.stack(spec.encoder, "encoder")
    checkpoint.stack(spec.decoder, "decoder")
    checkpoint.linear(spec.encoder.conv1, "encoder.conv1")
    checkpoint.linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = checkpoint.weight("decoder.embed_tokens")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    spec.config.suppress_ids = config.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = config.get("begin_suppress_tokens") or []
    spec.config.lang_ids = []
    spec.config.alignment_heads = [(0, 0)]  # forced scoring needs one; word times are not used
    return spec


def bert(checkpoint: Checkpoint, config: dict[str, Any]) -> Any:
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    for table, name in zip(encoder.embeddings, ("word", "token_type"), strict=True):
        table.weight = checkpoint.weight(f"embeddings.{name}_embeddings")
    encoder.position_encodings.encodings = checkpoint.weight("embeddings.position_embeddings")
    checkpoint.norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        prefix, attention = f"encoder.layer.{number}", layer.self_attention
        fused = (f"{prefix}.attention.self.{part}" for part in ("query", "key", "value"))
        checkpoint.linear(attention.linear[0], *fused)
        checkpoint.linear(attention.linear[1], f"{prefix}.attention.output.dense")
        checkpoint.norm(attention.layer_norm, f"{prefix}.attention.output.LayerNorm")
        checkpoint.linear(layer.ffn.linear_0, f"{prefix}.intermediate.dense")
        checkpoint.linear(layer.ffn.linear_1, f"{prefix}.output.dense")
        checkpoint.norm(layer.ffn.layer_norm, f"{prefix}.output.LayerNorm")
    spec = TransformerEncoderModelSpec(encoder)
    spec.config.unk_token, spec.config.layer_norm_epsilon = "[UNK]", config["layer_norm_eps"]
    return spec


def convert(source: Path, target: Path, adapter: Path | None = None) -> None:
    config = json.loads((source / "config.json").read_text("utf-8"))
    checkpoint = Checkpoint(source / "model.safetensors")
    if adapter:
        checkpoint.adapt(adapter)
    spec = (bert if config.get("model_type") == "bert" else whisper)(checkpoint, config)
    spec.register_vocabulary(vocabulary(source, config["vocab_size"]))
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
