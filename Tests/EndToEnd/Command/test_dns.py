import contextlib
import json
import shlex
import shutil
import socket
import stat
import subprocess

import pytest

from harness import dns
from harness.dns import DigResult, run_dig
from harness.dns_guard import start_dns_guard
from harness.screens import write_configuration
from harness.server import wait_until

CLOSED = DigResult("NXDOMAIN", [(5, "SOA", "off.invalid.")])
OPEN = DigResult("NOERROR", [(10, "A", "127.0.0.1")])


@pytest.fixture
def guard(off):
    """At 09:00, with Instagram and one site closed until 19:00."""
    off.run("plan", "set", "--apps", "instagram", "--sites", "news.example", "--days", "all", "--after", "19:00")
    with start_dns_guard(off) as guard:
        yield guard


@pytest.mark.parametrize("transport", ["+notcp", "+tcp"])
def test_domain_is_allowed_only_during_pass(guard, transport):
    name = "scontent.CDNinstagram.com"
    assert run_dig(guard.port, transport, name) == CLOSED
    assert guard.upstream.queried_names == []
    guard.take_pass("instagram")
    assert run_dig(guard.port, transport, name) == OPEN
    guard.off.advance_clock(minutes=5)
    assert run_dig(guard.port, transport, name) == CLOSED


def test_schedule_rule_and_quiet_time_changes_apply_immediately(guard):
    guard.off.set_clock("2026-03-18T19:30")
    assert run_dig(guard.port, "www.news.example") == run_dig(guard.port, "tiktokv.com") == OPEN
    guard.off.run("plan", "set", "--rule", "clips", "--apps", "tiktok", "--never")
    assert run_dig(guard.port, "tiktokv.com") == CLOSED
    guard.off.run("quiet", "--minutes", "30")
    assert run_dig(guard.port, "www.news.example") == CLOSED


def test_guard_is_not_an_open_resolver(guard):
    for arguments in [["work.example"], ["notinstagram.com"], [".", "NS"], ["x.com", "CH", "TXT"]]:
        assert run_dig(guard.port, *arguments) == DigResult("REFUSED", [])
    for record_type in ["TXT", "MX", "HTTPS", "ANY"]:
        assert run_dig(guard.port, "instagram.com", record_type) == CLOSED
    assert run_dig(guard.port, "x.com", "+edns=1", "+noednsnegotiation").status == "BADVERS"
    assert guard.upstream.queried_names == []


def test_open_name_forwards_every_record_type(guard):
    for record_type, first_field in [("MX", "10"), ("SRV", "1"), ("TXT", '"ok"')]:
        assert run_dig(guard.port, "x.com", record_type) == DigResult("NOERROR", [(10, record_type, first_field)])
    assert run_dig(guard.port, "x.com", "CNAME") == DigResult("NOERROR", [(10, "CNAME", "edge.facebook.com.")])
    for record_type in ["HTTPS", "ANY"]:
        assert run_dig(guard.port, "x.com", record_type) == DigResult("NOERROR", CLOSED.records)


def test_large_response_is_truncated_over_udp_and_complete_over_tcp(guard):
    response = dns.send_query(guard.port, dns.build_query("large.x.com", dns.TXT))
    assert response[2] & 0x02 and len(response) <= 512
    expected = DigResult("NOERROR", [(10, "TXT", f'"{"t" * 254}"')])
    assert run_dig(guard.port, "large.x.com", "TXT", "+noedns") == expected
    assert run_dig(guard.port, "large.x.com", "TXT", "+bufsize=1232", "+ignore") == expected


def test_upstream_responses_are_validated(guard):
    assert run_dig(guard.port, "x.com", "AAAA") == DigResult("NOERROR", [(10, "AAAA", "::1")])
    assert run_dig(guard.port, "long.x.com") == OPEN
    assert run_dig(guard.port, "gone.x.com") == CLOSED
    assert run_dig(guard.port, "forged.x.com").status == "SERVFAIL"


def test_slow_upstream_does_not_block_and_forwarding_loop_terminates(guard):
    guard.upstream.forward = lambda message: dns.send_query(guard.port, message)
    with dns.create_udp_client(guard.port) as pending_client:
        names = ["loop.x.com"] + [f"slow.{number}.x.com" for number in range(50)]
        for name in names:
            pending_client.send(dns.build_query(name))
        wait_until(lambda: set(names) <= set(guard.upstream.queried_names))
        assert guard.server.get("/").status == 200
        for name, expected in [("instagram.com", dns.NXDOMAIN), ("x.com", dns.NOERROR)]:
            pending_client.send(dns.build_query(name))
            assert dns.get_response_code(pending_client.recv(512)) == expected
        assert {dns.get_response_code(pending_client.recv(512)) for _ in names} == {dns.SERVFAIL}
    assert guard.upstream.queried_names.count("loop.x.com") <= 4


def test_tcp_responses_are_sent_in_completion_order(guard):
    with socket.create_connection(("127.0.0.1", guard.port), timeout=30) as stream, stream.makefile("rb") as responses:
        stream.sendall(
            dns.add_length_prefix(dns.build_query("slow.x.com"))
            + dns.add_length_prefix(dns.build_query("instagram.com"))
        )
        stream.shutdown(socket.SHUT_WR)
        codes = [dns.get_response_code(responses.read(int.from_bytes(responses.read(2)))) for _ in range(2)]
        assert (codes, responses.read()) == ([dns.NXDOMAIN, dns.SERVFAIL], b"")


def test_device_doh_path_is_revocable(guard):
    off, server = guard.off, guard.server
    own_phone, other = (off.json("dns", "add", "--name", name) for name in ["Mine", "Other"])
    message, post_headers = dns.build_query("instagram.com", query_id=0xFBFF), {"Content-Type": dns.MEDIA_TYPE}
    for response in [
        server.get(own_phone["path"] + dns.encode_query_parameter(message)),
        server.post(own_phone["path"], message, post_headers),
    ]:
        assert (response.headers["Content-Type"], response.headers["Cache-Control"]) == (dns.MEDIA_TYPE, "no-store")
        assert (response.body[:2], dns.get_response_code(response.body)) == (message[:2], dns.NXDOMAIN)
    assert server.get(own_phone["path"] + "/ready").status == 200
    assert server.get(own_phone["path"] + "?dns=!").status == 400
    assert server.post(own_phone["path"], message).status == 415
    assert server.post(own_phone["path"], message + bytes(4096), post_headers).status == 413
    assert server.get("/api/gate?app=x", {"Authorization": "Bearer " + own_phone["path"].split("/")[2]}).status == 401
    wait_until(lambda: [bool(item["lastLookupAt"]) for item in off.json("dns")["devices"]] == [True, False])

    backup = off.directory / "before.json"
    off.run("export", "--output", backup)
    off.run("dns", "revoke", own_phone["id"])
    off.run("restore", backup)
    for path in [own_phone["path"], own_phone["path"] + "/ready", "/dns-query/", "/dns-query/ready"]:
        assert server.get(path + dns.encode_query_parameter(message)).status == 404
    assert server.post(other["path"], message, post_headers).status == 200
    assert other["path"].split("/")[2] not in backup.read_text() + off.run("dns", "--json").stdout
    assert stat.S_IMODE((off.data / "dns.json").stat().st_mode) == 0o600


def test_lookups_are_not_logged_or_counted_as_usage(guard):
    assert not guard.off.json("dns")["arriving"]
    run_dig(guard.port, "telltale.x.com")
    wait_until(lambda: guard.off.json("dns")["arriving"])
    guard.server.stop()
    assert not guard.off.json("dns")["arriving"]
    assert not [file for file in guard.off.directory.rglob("*") if file.is_file() and b"telltale" in file.read_bytes()]
    assert guard.off.export()["usage"] == []


def test_protection_requires_recent_lookups(guard):
    def get_protection():
        return guard.off.json("status")["protection"]

    guard.off.run("dns", "add", "--name", "Unused")
    run_dig(guard.port, "work.example")
    guard.server.restart()
    assert get_protection()["state"] == "silent"
    run_dig(guard.port, "instagram.com")
    wait_until(lambda: get_protection() == {"state": "on", "guards": ["DNS through your resolver"]})
    guard.server.stop()
    assert "may not be enforced. Off is not running" in guard.off.run("status").stdout
    guard.server.start()
    assert get_protection()["state"] == "on"
    guard.off.advance_clock(hours=49)
    assert get_protection()["state"] == "silent"
    assert "Remove" in guard.off.run("dns", "stop").stdout
    assert get_protection()["state"] == "none"


def test_server_applies_dns_config_changes(guard):
    port = dns.find_free_port()
    guard.off.run("dns", "set", "--listen", f"127.0.0.1:{port}")
    wait_until(lambda: dns.is_listening(port) and not dns.is_listening(guard.port))
    assert run_dig(port, "instagram.com") == CLOSED
    guard.off.run("dns", "stop")
    wait_until(lambda: not dns.is_listening(port))


def test_listener_retries_occupied_port(guard):
    guard.server.stop()
    with socket.create_server(("127.0.0.1", guard.port)):
        guard.server.start()
        assert guard.server.get("/").status == 200
    wait_until(lambda: dns.is_listening(guard.port))
    assert run_dig(guard.port, "instagram.com") == CLOSED


def test_recipe_domains_resolve_after_erase(guard):
    guard.off.run("dns", "recipe", "dnsmasq")
    guard.off.run("erase", "--yes")
    assert run_dig(guard.port, "news.example") == run_dig(guard.port, "instagram.com") == OPEN
    assert [file for file in guard.off.data.rglob("*") if file.is_file() and b"news.example" in file.read_bytes()] == []
    assert "from before the erase" in guard.off.run("dns").stdout
    guard.off.run("dns", "recipe", "dnsmasq")
    wait_until(lambda: run_dig(guard.port, "news.example") == DigResult("REFUSED", []))


def test_invalid_dns_config_returns_specific_error_codes(off):
    def get_error_code(*arguments, **options):
        return off.error("dns", *arguments, **options)["code"]

    assert off.json("dns")["on"] is False
    upstream = ["--upstream", "127.0.0.1:1"]
    assert get_error_code("set", "--listen", "127.0.0.1:6353") == "upstreamNeeded"
    assert get_error_code("set", "--listen", "0.0.0.0:6353", *upstream) == "addressNotPrivate"
    assert get_error_code("set", "--listen", "127.0.0.1:1", *upstream) == "upstreamIsOff"
    assert "numeric address" in off.error("dns", "set", "--listen", "laptop", status=2)["message"]
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        assert (
            get_error_code("set", "--listen", f"127.0.0.1:{occupied_socket.getsockname()[1]}", *upstream)
            == "cannotListen"
        )
    assert get_error_code("recipe", "dnsmasq") == "notListening"
    assert not (off.data / "dns.json").exists()
    assert get_error_code("profile", off.json("dns", "add")["id"]) == "needsEncryption"

    (off.data / "dns.json").write_text("{")
    assert get_error_code("add") == "dnsDamaged"
    off.run("dns", "stop")
    assert off.json("dns")["on"] is False
    write_configuration(off, {"guard": False})
    assert get_error_code() == "dnsOff"


def test_recipes_include_app_site_and_self_test_domains(guard):
    def get_recipe_lines(program):
        return guard.off.run("dns", "recipe", program).stdout.splitlines()

    for domain in ["tiktokcdn.com", "news.example", "off-guard.internal"]:
        assert f"[/{domain}/]127.0.0.1:{guard.port}" in get_recipe_lines("adguard")
        assert f"trust-anchor={domain}" in get_recipe_lines("dnsmasq-dnssec")
    *command, lines = shlex.split("\n".join(get_recipe_lines("pihole")))
    assert command == ["sudo", "pihole-FTL", "--config", "misc.dnsmasq_lines"]
    assert json.loads(lines) == get_recipe_lines("dnsmasq-dnssec")
    assert [line for line in json.loads(lines) if not line.startswith("trust-anchor=")] == get_recipe_lines("dnsmasq")
    assert "dns.cache.optimizer" in guard.off.json("dns", "recipe", "pihole")["steps"]
    assert guard.off.error("dns", "recipe", "tailscale")["code"] == "needsStandardPort"


@pytest.mark.skipif(not shutil.which("dnsmasq"), reason="dnsmasq is not installed")
@pytest.mark.parametrize("choice", ["open", "closed"])
def test_recipe_works_in_dnsmasq(guard, choice):
    port, recipe = dns.find_free_port(), guard.off.directory / "off.conf"
    recipe.write_text(guard.off.run("dns", "recipe", "dnsmasq", "--unreachable", choice).stdout)
    own_values = [f"--port={port}", "--listen-address=127.0.0.1", "--bind-interfaces", "--no-resolv", "--no-hosts"]
    command = [
        "dnsmasq",
        "--no-daemon",
        f"--conf-file={recipe}",
        f"--server=127.0.0.1#{guard.upstream.port}",
        *own_values,
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as dnsmasq, contextlib.ExitStack() as stack:
        stack.callback(dnsmasq.kill)
        wait_until(lambda: dns.is_listening(port))
        assert {
            dns.get_response_code(dns.send_query(port, dns.build_query(f"{n}.instagram.com"))) for n in range(60)
        } == {dns.NXDOMAIN}
        assert run_dig(port, "work.example").status == "NOERROR"
        assert guard.upstream.queried_names == ["work.example"]
        guard.take_pass("instagram")
        assert run_dig(port, "www.instagram.com") == OPEN
        guard.server.stop()
        fallback_result = run_dig(port, "m.instagram.com", "+tries=3", "+timeout=1")
        assert fallback_result.status == {"open": "NOERROR", "closed": "silence"}[choice]
