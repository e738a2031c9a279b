"""An independent libsodium implementation of the documented sync file format."""

import ctypes
import ctypes.util
import functools
import hashlib
import json
import secrets
from pathlib import Path
from typing import Any

PASSPHRASE = "otter lantern maple drum"
ARGON2ID = 2


@functools.cache
def _load_sodium() -> ctypes.CDLL:
    library = ctypes.CDLL(ctypes.util.find_library("sodium"))
    assert library.sodium_init() >= 0
    return library


@functools.cache
def _derive_key(salt: bytes) -> bytes:
    key, text, size = ctypes.create_string_buffer(32), PASSPHRASE.encode(), ctypes.c_ulonglong
    assert (
        _load_sodium().crypto_pwhash(key, size(32), text, size(len(text)), salt, size(3), size(64 << 20), ARGON2ID) == 0
    )
    return key.raw


def read_sync_file(file: Path) -> Any:
    data, size = file.read_bytes(), ctypes.c_ulonglong
    header, ciphertext = data[:48], data[48:-16]
    message = ctypes.create_string_buffer(len(ciphertext) - 16)
    decrypt = _load_sodium().crypto_aead_xchacha20poly1305_ietf_decrypt
    assert (
        decrypt(
            message,
            None,
            None,
            ciphertext,
            size(len(ciphertext)),
            header,
            size(48),
            header[24:],
            _derive_key(header[8:24]),
        )
        == 0
    )
    return json.loads(message.raw)


def write_sync_file(sync_directory: Path, content: Any, subdirectory: str = "other-0123abcd/0001") -> Path:
    message, size = json.dumps(content).encode(), ctypes.c_ulonglong
    header = b"OFFSYNC1" + bytes(16) + secrets.token_bytes(24)
    ciphertext = ctypes.create_string_buffer(len(message) + 16)
    encrypt = _load_sodium().crypto_aead_xchacha20poly1305_ietf_encrypt
    encrypt(
        ciphertext, None, message, size(len(message)), header, size(48), None, header[24:], _derive_key(header[8:24])
    )
    file = sync_directory / "off-sync" / subdirectory / f"{secrets.token_hex(16)}.offsync"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(header + ciphertext.raw + hashlib.blake2b(header + ciphertext.raw, digest_size=16).digest())
    return file
