"""Glewlwyd, a real OpenID Connect provider, on loopback. scripts/setup unpacks it."""

import json
import sqlite3
import subprocess
import urllib.request
from contextlib import closing
from pathlib import Path

from driver import free_port, is_listening, wait_for

FILES = Path(__file__).parents[2] / ".build/glewlwyd"
CLIENT, SECRET, PASSWORD = "satchel", "clientsecret0", "provider-password"
KEY_OPTIONS = {
    "rsa": ["-algorithm", "RSA"],
    "ecdsa": ["-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256"],
}


class Glewlwyd:
    def __init__(self, folder, redirect, key_type):
        port = free_port()
        # Under another name than Satchel's, so that the browser takes it for another site.
        self.origin = f"http://localhost:{port}"
        self.issuer = f"{self.origin}/api/oidc"
        with closing(sqlite3.connect(folder / "provider.db")) as database:
            database.executescript((FILES / "usr/share/dbconfig-common/data/glewlwyd/install/sqlite3").read_text())
        (folder / "pages").mkdir()
        (folder / "pages/login.html").write_text("<!doctype html><h1>The provider</h1>")
        modules = FILES / "usr/lib/glewlwyd"
        (folder / "provider.conf").write_text(f"""
            port={port}; bind_address="127.0.0.1"; external_url="{self.origin}"; api_prefix="api"
            login_url="login.html"
            log_mode="console"; log_level="ERROR"; cookie_secure=0; hash_algorithm="SHA512"
            admin_scope="g_admin"; profile_scope="g_profile"
            user_module_path="{modules}/user"; client_module_path="{modules}/client"
            user_auth_scheme_module_path="{modules}/scheme"; plugin_module_path="{modules}/plugin"
            static_files_path="{folder}/pages/"
            static_files_mime_types=({{ extension=".html"; mime_type="text/html" }})
            database={{ type="sqlite3"; path="{folder}/provider.db" }}
        """)
        self.process = subprocess.Popen([FILES / "usr/bin/glewlwyd", f"--config-file={folder}/provider.conf"])
        wait_for(lambda: is_listening(port))
        self.admin = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        self.send("auth/", {"username": "admin", "password": "password"})
        self.send("mod/plugin/", {"module": "oidc", "name": "oidc", "parameters": self.plugin(key_type)})
        self.send("scope/", {"name": "profile", "password_required": False, "scheme": {}})
        client = {"client_id": CLIENT, "password": SECRET, "confidential": True, "redirect_uri": [redirect]}
        methods = {"authorization_type": ["code"], "token_endpoint_auth_method": ["client_secret_basic"]}
        self.send("client/", client | methods | {"enabled": True, "scope": []})

    def plugin(self, key_type):
        key = subprocess.check_output(["openssl", "genpkey", "-quiet", *KEY_OPTIONS[key_type]], text=True)
        public = subprocess.check_output(["openssl", "pkey", "-pubout"], input=key, text=True)
        flows = {
            f"auth-type-{name}-enabled": name == "code" for name in ["code", "token", "none", "password", "client"]
        }
        return flows | {
            "iss": self.issuer,
            "jwt-type": key_type,
            "jwt-key-size": "256",
            "key": key,
            "cert": public,
            "access-token-duration": 3600,
            "refresh-token-duration": 3600,
            "code-duration": 600,
            "allow-non-oidc": False,
            "auth-type-id-token-enabled": True,
            "auth-type-refresh-enabled": False,
            "jwks-show": True,
            "subject-type": "public",
            "name-claim": "mandatory",
            "pkce-allowed": True,
            "pkce-required": True,
        }

    def send(self, path, body):
        headers = {"Content-Type": "application/json"}
        self.admin.open(urllib.request.Request(f"{self.origin}/api/{path}", json.dumps(body).encode(), headers)).close()

    def add_user(self, username, name):
        scopes = ["openid", "profile", "g_profile"]
        self.send("user/", {"username": username, "name": name, "password": PASSWORD, "scope": scopes, "enabled": True})

    def sign_in(self, page, username):
        """Does what its own pages would, for a browser that has been sent to them."""
        page.wait_for_url(f"{self.origin}/login.html*")
        page.evaluate(
            """async ([username, password, client]) => {
              const send = async (method, path, body) => {
                const headers = { "Content-Type": "application/json" };
                const { ok, status } = await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) });
                if (!ok) throw new Error(`${path}: ${status}`);
              };
              await send("POST", "auth/", { username, password });
              await send("PUT", `auth/grant/${client}`, { scope: "openid profile" });
              const back = new URLSearchParams(location.search).get("callback_url");
              setTimeout(() => location.assign(`${back}&g_continue`));
            }""",
            [username, PASSWORD, CLIENT],
        )
        page.wait_for_url(lambda url: not url.startswith(self.origin))

    def stop(self):
        self.process.kill()
        self.process.wait()
