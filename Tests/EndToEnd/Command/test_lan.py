"""Tests of `off serve --lan`, with curl in the phone's network namespace."""

import hashlib
import json
import re
import ssl
import subprocess

import pytest

from harness.certificates import write_root_certificate
from harness.namespaces import COMPUTER
from harness.server import wait_until

HTTPS_URL = f"https://{COMPUTER}:6343"
REFUSED, UNTRUSTED = 7, 60


def run_curl(machine, *arguments):
    return machine.run("curl", "--silent", "--include", "--max-time", 20, *arguments, check=False)


def get_status(response):
    return int(response.stdout.split()[1]) if response.returncode == 0 else None


def pair_phone(off, phone, *options):
    """Pairs `phone`, and returns the pairing URL and the Set-Cookie value split into attributes."""
    address, query = off.json("devices", "pair")["url"].split("?")
    return address, re.search(r"set-cookie: (.*)", run_curl(phone, *options, "--data", query, address).stdout)[1].split(
        "; "
    )


def run_openssl(*arguments, text):
    return subprocess.run(["openssl", *arguments], input=text, capture_output=True, text=True, check=True).stdout


def fetch_certificate_chain(phone):
    command = f"openssl s_client -showcerts -connect {COMPUTER}:6343 </dev/null"
    return re.findall(r"-----BEGIN.*?END CERTIFICATE-----", phone.run("sh", "-c", command, check=False).stdout, re.S)


def test_lan_connections_are_refused_without_flag(off, network):
    server = off.serve()
    assert run_curl(network.phone, f"http://{COMPUTER}:{server.port}").returncode == REFUSED
    assert run_curl(network.phone, HTTPS_URL).returncode == REFUSED
    assert not (off.data / "network").exists()


def test_phone_downloads_certificate_and_pairs_over_tls(off, network):
    server, phone = off.serve("--lan"), network.phone
    announced = off.json("serve", "--no-open")
    assert (announced["deviceUrl"], announced["encrypted"]) == (HTTPS_URL, True)
    assert announced["trustUrl"] == f"http://{COMPUTER}:{server.port}"
    assert announced["fingerprint"] in server.output and "not encrypted" not in server.output

    download = off.directory / "off.crt"
    phone.run("curl", "--fail", "--output", download, f"{announced['trustUrl']}/off.crt")
    assert hashlib.sha256(download.read_bytes()).hexdigest() == announced["fingerprint"].replace(" ", "").lower()
    download.write_text(ssl.DER_cert_to_PEM_cert(download.read_bytes()))

    assert run_curl(phone, HTTPS_URL).returncode == UNTRUSTED
    assert get_status(run_curl(phone, "--cacert", download, HTTPS_URL)) == 401
    address, cookie = pair_phone(off, phone, "--cacert", download)
    assert address == f"{HTTPS_URL}/pair" and "Secure" in cookie
    assert get_status(run_curl(phone, "--cacert", download, "--cookie", cookie[0], HTTPS_URL)) == 200

    server.restart()
    assert get_status(run_curl(phone, "--cacert", download, "--cookie", cookie[0], HTTPS_URL)) == 200


def test_plain_http_serves_only_certificate_setup(off, network):
    plain, phone = f"http://{COMPUTER}:{off.serve('--lan').port}", network.phone
    _, cookie = pair_phone(off, phone, "--cacert", write_root_certificate(off))
    token = off.json("devices", "token")["token"]
    credentials = ["--cookie", cookie[0], "--header", f"Authorization: Bearer {token}"]
    page = run_curl(phone, *credentials, plain).stdout
    assert "Download the certificate" in page and "data-tab" not in page
    assert off.json("serve", "--no-open")["fingerprint"] not in page
    for path in ["/settings", "/pair", "/api/gate?app=x", "/tab/stream", "/trusted", "/manifest.webmanifest"]:
        assert "notEncrypted" in run_curl(phone, *credentials, plain + path).stdout
    assert (
        "notEncrypted"
        in run_curl(phone, "--data", f"code={off.json('devices', 'pair')['code']}", f"{plain}/pair").stdout
    )
    assert "location: /\n" in run_curl(phone, "--header", "Accept: text/html", f"{plain}/settings").stdout


def test_authorities_have_name_constraints_and_key_is_not_exported(off, network):
    off.serve("--lan")
    leaf, signer = fetch_certificate_chain(network.phone)
    for certificate in [write_root_certificate(off).read_text(), signer]:
        limits = run_openssl("x509", "-noout", "-ext", "nameConstraints", text=certificate).split()
        assert "critical" in limits and re.fullmatch(r"DNS:[\w-]+\.local", limits[5])
        assert limits[6:11] == [
            *("IP:10.0.0.0/255.0.0.0", "IP:172.16.0.0/255.240.0.0", "IP:192.168.0.0/255.255.0.0"),
            *("IP:100.64.0.0/255.192.0.0", "IP:127.0.0.0/255.0.0.0"),
        ]
    assert "TLS Web Server Authentication" in run_openssl("x509", "-noout", "-text", text=leaf)

    key = json.loads((off.data / "network/authority.json").read_text())["signerKey"]
    off.run("backup")
    assert key not in off.run("export").stdout
    for file in off.data.rglob("*"):
        assert file.stat().st_mode & 0o077 == 0
        assert file.is_dir() or file.name == "authority.json" or key.encode() not in file.read_bytes()


def test_certificate_is_reissued_on_address_change(off, network):
    server, moved = off.serve("--lan"), "192.168.77.9"
    network.computer.set_address(moved)
    wait_until(
        lambda: (
            get_status(run_curl(network.phone, "--cacert", write_root_certificate(off), f"https://{moved}:6343")) == 401
        )
    )
    assert get_status(run_curl(network.phone, f"http://{moved}:{server.port}")) == 200
    assert off.json("devices", "pair")["url"].startswith(f"https://{moved}:6343/")


def test_certificate_is_renewed_before_expiry(off, network):
    off.set_clock("2026-03-18 09:00")
    off.serve("--lan")

    def get_expiry_dates():
        return [
            run_openssl("x509", "-noout", "-enddate", text=leaf) for leaf in fetch_certificate_chain(network.phone)[:1]
        ]

    assert re.search(r"Mar 18 .* 2027", get_expiry_dates()[0])
    off.set_clock("2027-03-01 09:00")
    wait_until(lambda: re.search(r"Feb 29 .* 2028", "".join(get_expiry_dates())))


def test_missing_private_address_is_reported(off, network):
    network.computer.set_address("192.0.2.1")
    server = off.serve("--lan")
    wait_until(lambda: "no address on a private network" in server.output)


@pytest.mark.parametrize("damage", ["{", '{"name":"a.local","root":"","fingerprint":"","signer":"","signerKey":""}'])
def test_corrupted_authority_is_reported_and_not_modified(off, network, damage):
    off.serve("--lan").stop()
    file = off.data / "network/authority.json"
    file.write_text(damage)
    error = off.error("serve", "--no-open", "--lan")
    assert error["code"] == "authorityDamaged" and "network/authority.json" in error["message"]
    assert file.read_text() == damage


def test_occupied_tls_port_is_reported(off, new_off, network):
    off.serve("--lan")
    second = new_off()
    network.computer.install(second)
    error = second.error("serve", "--no-open", "--port", 0, "--lan")
    assert error["code"] == "portInUse" and "--tls-port" in error["message"]


def test_unencrypted_mode_requires_flag_and_warns(off, network):
    server = off.serve("--lan", "--unencrypted")
    plain = f"http://{COMPUTER}:{server.port}"
    wait_until(lambda: plain in server.output and "not encrypted" in server.output)
    error_response = run_curl(network.phone, "--header", "Accept: text/html", plain)
    assert get_status(error_response) == 401 and "not encrypted" in error_response.stdout
    address, cookie = pair_phone(off, network.phone)
    assert address == f"{plain}/pair" and "Secure" not in cookie
    assert get_status(run_curl(network.phone, "--cookie", cookie[0], plain)) == 200
    assert run_curl(network.phone, HTTPS_URL).returncode == REFUSED


def test_custom_certificate_disables_plain_http(off, network):
    certificate, key = off.directory / "cert.pem", off.directory / "key.pem"
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=off -addext subjectAltName=IP:{COMPUTER}"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    flags = ["--lan", "--tls-certificate", certificate, "--tls-key"]
    assert "cannot be used" in off.error("serve", "--no-open", *flags, certificate)["message"]
    assert off.error("serve", "--no-open", *flags, "missing.pem")["code"] == "cannotRead"

    server = off.serve(*flags, key)
    address, cookie = pair_phone(off, network.phone, "--cacert", certificate)
    assert address == f"{HTTPS_URL}/pair" and "Secure" in cookie
    assert get_status(run_curl(network.phone, "--cacert", certificate, "--cookie", cookie[0], HTTPS_URL)) == 200
    assert run_curl(network.phone, f"http://{COMPUTER}:{server.port}").returncode == REFUSED
    assert not (off.data / "network").exists()


def test_tls_handles_parallel_requests_and_large_bodies(off, network):
    off.serve("--lan")
    ca_options, body = ["--cacert", write_root_certificate(off)], off.directory / "body"
    _, cookie = pair_phone(off, network.phone, *ca_options)
    body.write_text("x" * 200_000)
    options = [
        *ca_options,
        "--parallel",
        "--parallel-immediate",
        "--parallel-max",
        6,
        "--write-out",
        "%{stderr}%{http_code} ",
    ]
    options += ["--no-progress-meter", "--max-time", 40]
    pages = network.phone.run("curl", *options, "--cookie", cookie[0], f"{HTTPS_URL}/icon.svg?[1-600]")
    posts = network.phone.run("curl", *options, "--data", f"@{body}", f"{HTTPS_URL}/pair?[1-20]")
    assert (pages.stderr.split(), posts.stderr.split()) == (["200"] * 600, ["403"] * 20)
