"""HTTPS with no other program, from the first start to a phone that plays with the server stopped."""

import http.client
import os
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
from driver import free_port, wait_for
from phone import Phone
from playwright.sync_api import expect
from server import PASSWORD

NAME = "satchel.test"
# Every other name fails to resolve.
ON_LOOPBACK = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"]


@pytest.fixture
def port(server, satchel):
    port = free_port()
    satchel.environment["SATCHEL_TLS_NAMES"] = NAME
    server.options = ["--https", f"127.0.0.1:{port}"]
    return port


def connect(port, root, name=NAME):
    context = ssl.create_default_context(cadata=root)
    context.verify_flags |= ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
    return context.wrap_socket(socket.create_connection(("127.0.0.1", port), 20), server_hostname=name)


def openssl(*arguments):
    subprocess.run(["openssl", *map(str, arguments)], check=True, capture_output=True)


def make_certificate(folder, name, *issuer):
    """Returns its PEM, which is in `cert.pem` beside its `key.pem`."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", folder / "key.pem"]
    names = ["-subj", "/CN=Test", "-addext", f"subjectAltName=DNS:{name}", "-addext", "basicConstraints=CA:FALSE"]
    openssl("req", "-x509", *key, *names, *issuer, "-out", folder / "cert.pem")
    return (folder / "cert.pem").read_text()


def scan(element, tmp_path):
    element.screenshot(path=tmp_path / "code.png")
    return subprocess.check_output(
        ["zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "code.png"], text=True
    ).strip()


def test_a_phone_trusts_the_root_signs_in_by_its_code_packs_and_plays(
    visitor, browser, server, satchel, port, episodes, tmp_path
):
    visitor.restart_server()
    visitor.page.goto("/settings/devices")
    visitor.press("Add a device")
    trust_url, sign_in_url = (scan(visitor.page.locator(f"#{id} .qr"), tmp_path) for id in ["trust", "join"])
    origin = f"https://{NAME}:{port}"
    assert trust_url == origin + "/trust"

    # As for someone who has pressed on past the browser's warning
    hasty = Phone(browser, origin, tmp_path / "hasty", ON_LOOPBACK)
    hasty.context.new_cdp_session(hasty.page).send("Security.setIgnoreCertificateErrors", {"ignore": True})
    hasty.page.goto(trust_url)
    fingerprint = visitor.page.locator("#trust .fingerprint").last.inner_text()
    expect(hasty.page.locator(".fingerprint")).to_have_text(fingerprint)
    (tmp_path / "root.der").write_bytes(
        bytes(
            hasty.page.evaluate("""async () =>
      [...new Uint8Array(await (await fetch(document.querySelector(".primary").href)).arrayBuffer())]""")
        )
    )
    hasty.enter()
    hasty.verdict("does not trust the server's certificate")
    hasty.close()

    store = tmp_path / "user/.pki/nssdb"
    store.mkdir(parents=True)
    subprocess.run(["certutil", "-N", "--empty-password", "-d", f"sql:{store}"], check=True)
    trust = ["-A", "-t", "C,,", "-n", "root", "-i", tmp_path / "root.der"]
    subprocess.run(["certutil", *trust, "-d", f"sql:{store}"], check=True)
    phone = Phone(browser, origin, tmp_path / "phone", ON_LOOPBACK, os.environ | {"HOME": str(tmp_path / "user")})
    phone.page.goto(sign_in_url)
    phone.press("Sign in as owner")
    expect(phone.page.locator("main")).to_contain_text("Install first, then pack")
    phone.keep(f"/items/{episodes[0]}")
    phone.verdict("Ready to leave")
    assert phone.page.goto(sign_in_url).status == 403
    expect(phone.page.locator("main")).to_contain_text("has been used or has expired")

    # The plain address of the same host still signs in, and says what is missing.
    phone.page.goto(f"http://{NAME}:{server.port}/device")
    phone.sign_in()
    phone.page.get_by_role("link", name="See what to do").click()
    expect(phone.page.get_by_role("link", name=origin)).to_be_visible()

    visitor.page.goto("about:blank")
    server.stop()
    phone.restart()
    phone.play(episodes[0])
    phone.close()
    assert phone.errors == []


def test_an_invitation_comes_with_the_way_to_trust_the_server(visitor, satchel, port, tmp_path):
    visitor.restart_server()
    origin = f"https://{NAME}:{port}"
    visitor.page.goto("/settings/users")
    visitor.press("Invite someone")
    assert scan(visitor.page.locator("#trust .qr"), tmp_path) == origin + "/trust"
    expect(visitor.page.locator("#invitation code")).to_contain_text(origin + "/invitation?code=")

    printed = satchel.run("invite")
    assert printed.stdout.startswith(origin + "/invitation?code=")
    assert origin + "/trust" in printed.stderr
    assert satchel.json("certificate")["fingerprint"] in printed.stderr


def test_a_device_is_signed_out_from_another(visitor, second):
    visitor.page.on("dialog", lambda dialog: dialog.accept())
    second.page.goto("about:blank")
    visitor.open_settings("Devices")
    devices = visitor.page.locator("#devices li")
    expect(devices).to_contain_text(["This device", "Chrome, Linux"])
    visitor.press("Sign out")
    expect(devices).to_have_count(1)
    second.page.goto("/")
    expect(second.page.locator("h1")).to_have_text("Sign in to Satchel")


def test_the_root_vouches_for_no_public_site_and_its_key_is_private(satchel, tmp_path):
    (tmp_path / "root.pem").write_text(satchel.run("certificate").stdout)
    assert "PRIVATE" not in (tmp_path / "root.pem").read_text()
    authority = satchel.home / "tls/authority.pem"
    assert authority.stat().st_mode & 0o077 == 0
    for name, status in [("nas.lan", 0), ("bank.example", 2)]:
        make_certificate(tmp_path, name, "-CA", authority)
        command = ["openssl", "verify", "-CAfile", tmp_path / "root.pem", tmp_path / "cert.pem"]
        assert subprocess.run(command, capture_output=True).returncode == status, name
    satchel.environment["SATCHEL_TLS_NAMES"] = "bank.example"
    assert "may not vouch for bank.example" in satchel.run("certificate", status=1).stderr


def test_media_and_ranges_arrive_whole(server, satchel, port, episodes):
    server.stop()
    server.start()
    audio = Path(satchel.json("download", episodes[0])[0]["file"]).read_bytes()
    connection = http.client.HTTPConnection(NAME)
    connection.sock = connect(port, satchel.run("certificate").stdout)
    for headers, expected in [({}, audio), ({"Range": "bytes=70000-200000"}, audio[70000:200001])]:
        connection.request(
            "GET", f"/api/v1/items/{episodes[0]}/file", headers=headers | {"Authorization": f"Bearer {server.token}"}
        )
        assert connection.getresponse().read() == expected


def test_the_owners_files_are_read_again_when_they_are_renewed(server, satchel, port, tmp_path):
    satchel.environment |= {
        "SATCHEL_TLS_CERTIFICATE": str(tmp_path / "cert.pem"),
        "SATCHEL_TLS_KEY": str(tmp_path / "key.pem"),
    }
    first = make_certificate(tmp_path, NAME)
    server.stop()
    server.start()
    (tmp_path / "new").mkdir()
    second = make_certificate(tmp_path / "new", NAME)
    (tmp_path / "cert.pem").write_text(second)
    wait_for(lambda: "keeps its old certificate" in server.output.read_text())
    assert ssl.get_server_certificate(("127.0.0.1", port)) == first
    assert (
        "is not the unencrypted PEM key"
        in satchel.run("serve", "--listen", "127.0.0.1:0", "--https", "127.0.0.1:0", status=1).stderr
    )

    upload = http.client.HTTPConnection(NAME)
    upload.sock = connect(port, first)
    upload.request("POST", "/api/v1/changes", "[", {"Authorization": f"Bearer {server.token}", "Content-Length": "2"})
    (tmp_path / "new/key.pem").replace(tmp_path / "key.pem")
    wait_for(lambda: "has a new certificate" in server.output.read_text())
    assert ssl.get_server_certificate(("127.0.0.1", port)) == second
    upload.send(b"]")
    assert upload.getresponse().status == 200
    assert not (satchel.home / "tls").exists()
    assert server.stop() == 0


def test_a_busy_port_is_named(server, satchel):
    done = satchel.run("serve", "--listen", "127.0.0.1:0", "--https", f"127.0.0.1:{server.port}", status=1)
    assert f"cannot listen on 127.0.0.1:{server.port}" in done.stderr


def test_the_terminal_shows_codes_that_can_be_scanned(server, satchel, port, tmp_path):
    satchel.run("user", "password", "owner", stdin=PASSWORD)
    server.stop()
    server.start()
    shown = satchel.in_terminal("device").finish()
    lines = [
        line[len("\x1b[30;107m") : -len("\x1b[0m")]
        for line in shown.split("Scan this to sign in")[1].splitlines()
        if "107m" in line
    ]
    rows = [[int(block in dark) for block in line] for line in lines for dark in ["█▀", "█▄"]]
    pixels = "\n".join(" ".join(str(bit) for bit in row for _ in range(4)) for row in rows for _ in range(4))
    (tmp_path / "code.pbm").write_text(f"P1 {len(rows[0]) * 4} {len(rows) * 4}\n{pixels}\n")
    url = subprocess.check_output(["zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "code.pbm"], text=True).strip()
    assert url.startswith(f"https://{NAME}:{port}/join?code=")
    assert url in shown
