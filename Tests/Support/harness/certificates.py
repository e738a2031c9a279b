"""Creates test certificates and adds them to Chromium's trust store."""

import base64
import json
import ssl
import subprocess
from pathlib import Path

from harness.command import Off


def create_self_signed_certificate(directory: Path) -> tuple[Path, Path]:
    """Writes a self-signed certificate and its key to `directory`, and returns both paths. Valid for 2 days."""
    certificate, key = directory / "certificate.pem", directory / "key.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2 -subj /CN=loopback"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command.split(), *names, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


def _read_authority_field(off: Off, field_name: str) -> bytes:
    return base64.b64decode(json.loads((off.data / "network/authority.json").read_text())[field_name])


def write_root_certificate(off: Off) -> Path:
    """Writes the root certificate of `off` as PEM and returns the path."""
    file = off.directory / "authority.pem"
    file.write_text(ssl.DER_cert_to_PEM_cert(_read_authority_field(off, "root")))
    return file


def create_signed_certificate(off: Off, name: str) -> tuple[Path, Path]:
    """Returns chain and key paths for subjectAltName `name`, such as "DNS:bank.test", signed by the CA of `off`."""
    signer, signer_key, chain, key = (
        off.directory / file for file in ["signer.pem", "signer.der", "chain.pem", "key.pem"]
    )
    signer.write_text(ssl.DER_cert_to_PEM_cert(_read_authority_field(off, "signer")))
    signer_key.write_bytes(_read_authority_field(off, "signerKey"))
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2 -subj /CN=server"
    extensions = [f"subjectAltName={name}", "basicConstraints=CA:FALSE", "extendedKeyUsage=serverAuth"]
    files = ["-CA", str(signer), "-CAkey", str(signer_key), "-out", str(chain), "-keyout", str(key)]
    options = [word for extension in extensions for word in ["-addext", extension]]
    subprocess.run([*command.split(), *options, *files], check=True, capture_output=True)
    chain.write_text(chain.read_text() + signer.read_text())
    return chain, key


def trust_certificate(certificate: Path, home: Path) -> None:
    """Adds `certificate` as a trusted CA to the NSS database under `home`."""
    store = home / ".pki/nssdb"
    store.mkdir(parents=True, exist_ok=True)
    command = ["certutil", "-d", f"sql:{store}", "-A", "-n", "Off", "-t", "C,,", "-i", str(certificate)]
    subprocess.run(command, check=True, capture_output=True)
