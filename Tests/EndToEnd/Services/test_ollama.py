"""Tests the local model client against Ollama. Covers the protocol and the fallback, not text quality."""

import os
import shutil
import signal
import socket
import subprocess

import pytest
from huggingface_hub import snapshot_download

from harness.server import wait_until
from harness.weeks import make_two_week_backup

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
REJECTIONS = {"inventedNumber", "cutShort", "replyTooLong", "medicalClaim", "emptyReply"}


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    """The URL of a temporary Ollama server with MODEL installed as `tiny`."""
    home = tmp_path_factory.mktemp("ollama")
    # Copy the files, because Ollama does not follow symlinks out of the directory.
    source = shutil.copytree(snapshot_download(MODEL, allow_patterns=FILES), home / "source")
    (source / "Modelfile").write_text("FROM .\nPARAMETER seed 1\nPARAMETER num_thread 1\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}

    def run_ollama(*arguments):
        return subprocess.run(["ollama", *arguments], env=environment, cwd=source, capture_output=True, text=True)

    with (home / "log").open("w") as log:
        server = subprocess.Popen(["ollama", "serve"], env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        wait_until(lambda: run_ollama("list").returncode == 0, interval=0.2)
        created = run_ollama("create", "tiny")
        assert created.returncode == 0, created.stderr
        yield f"http://{host}"
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
        shutil.rmtree(home)


def configure_model(off, address, model):
    off.load(make_two_week_backup())
    off.run("ai", "set", "--provider", "local", "--address", address, "--model", model)
    off.run("ai", "allow")


def test_model_response_is_stored_or_rejected_by_validation(off, ollama):
    configure_model(off, ollama, "tiny")
    assert "tiny is ready" in off.run("doctor").stdout
    insight = off.json("insight", timeout=320)["insight"]
    print(insight)
    if "fallback" in insight:
        assert insight["fallback"]["code"] in REJECTIONS
        assert (insight["wordedBy"], insight["text"][:35]) == ("off", "What went well: You kept your plan ")
    else:
        assert insight["wordedBy"] == "tiny"
    assert [stored["text"] for stored in off.export()["insights"]] == [insight["text"]]


def test_missing_ollama_model_is_reported(off, ollama):
    configure_model(off, f"{ollama}/v1", "absent")
    assert "It has “tiny:latest”" in off.error("ai", "test")["message"]
    assert off.json("insight")["insight"]["fallback"]["code"] == "unknownModel"


def test_wrong_path_is_distinguished_from_missing_model(off, ollama):
    configure_model(off, f"{ollama}/wrong", "tiny")
    assert off.json("insight")["insight"]["fallback"]["code"] == "notAModelService"
