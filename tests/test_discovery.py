"""Finding JAX's GPU, with a stand-in for JAX."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from xops.testing import _discovery
from xops.testing._discovery import ALIASES, BACKENDS, MARKED

CPU, CARD = SimpleNamespace(device_kind="cpu"), SimpleNamespace(device_kind="Simulated H100")


@pytest.fixture
def install_jax(monkeypatch):
    def install(*modules, **platforms):
        def devices(name):
            if name not in platforms:
                raise RuntimeError(f"Unknown backend {name}")
            return [platforms[name]]

        settings = {}
        jax = SimpleNamespace(devices=devices, config=SimpleNamespace(update=settings.__setitem__))
        monkeypatch.setitem(sys.modules, "jax", jax)
        monkeypatch.setitem(sys.modules, "jax.numpy", jax)
        finder = SimpleNamespace(find_spec=lambda name: name if name in modules else None)
        monkeypatch.setattr(_discovery, "util", finder)
        return settings

    return install


def test_each_jax_backend_has_its_own_device(install_jax):
    settings = install_jax("jax", "jax_plugins", cpu=CPU, cuda=CARD)
    on_card = replace(BACKENDS["jax-cuda"])  # a copy, since a backend remembers what it found
    assert (on_card.why_unavailable, on_card.hardware) == (None, "Simulated H100")
    assert on_card.load()[1] is CARD
    assert settings == {"jax_enable_x64": True}
    assert BACKENDS["jax"].load()[1] is CPU


@pytest.mark.parametrize("modules", [("jax",), ("jax", "jax_plugins")])
def test_jax_without_a_card(install_jax, modules):
    install_jax(*modules, cpu=CPU)
    assert replace(BACKENDS["jax-cuda"]).why_unavailable == "jax finds no GPU"


def test_jax_is_a_backend_in_an_option_and_a_library_in_a_mark():
    assert (ALIASES["jax"], MARKED["jax"]) == (["jax"], ["jax", "jax-cuda"])
    assert ALIASES["torch"] == MARKED["torch"] == ["torch-cpu", "torch-cuda"]
