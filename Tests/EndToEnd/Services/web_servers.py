"""Apache's mod_dav and nginx on loopback, each with a configuration of its own and Debian's modules."""

import base64
import contextlib
import hashlib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from harness.certificates import create_self_signed_certificate
from harness.server import wait_until

USER, PASSWORD = "ana", "app pässword"
# Neither server works as root.
WORKER = pwd.getpwnam("nobody") if os.getuid() == 0 else None


def find_program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    assert path, f"{name} is missing; 'make services' installs it"
    return Path(path).resolve()


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class WebServers(contextlib.ExitStack):
    """Each `start_` method starts a server and returns its URL. Exiting the context manager stops them all."""

    def __init__(self):
        super().__init__()
        self.directory = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="off-dav-")))
        self.root = self.directory / "served"
        self.root.mkdir()
        if WORKER:
            for directory in [self.directory, self.root]:
                os.chown(directory, WORKER.pw_uid, WORKER.pw_gid)
        self.certificate, self._key = create_self_signed_certificate(self.directory)
        self._basic, self._digest = self.directory / "basic", self.directory / "digest"
        self._basic.write_text(f"{USER}:{{SHA}}{base64.b64encode(hashlib.sha1(PASSWORD.encode()).digest()).decode()}\n")
        self._digest.write_text(f"{USER}:dav:{hashlib.md5(f'{USER}:dav:{PASSWORD}'.encode()).hexdigest()}\n")

    def list_files(self):
        return [file for file in self.root.rglob("*") if file.is_file() and ".DAV" not in file.parts]

    def start_apache(self, scheme):
        port = find_free_port()
        modules = [
            "mpm_event",
            "dav",
            "dav_fs",
            "auth_basic",
            "auth_digest",
            "authn_core",
            "authn_file",
            "authz_core",
            "authz_user",
        ]
        loads = "\n".join(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so" for name in modules)
        account = f"User #{WORKER.pw_uid}\nGroup #{WORKER.pw_gid}" if WORKER else ""
        configuration = f"""
            {loads}
            {account}
            ServerName 127.0.0.1
            Listen 127.0.0.1:{port}
            DefaultRuntimeDir {self.directory}
            PidFile {self.directory}/{port}.pid
            ErrorLog {self.directory}/{port}.log
            DocumentRoot {self.root}
            DavLockDB {self.directory}/locks
            <Directory {self.root}>
                Dav On
                AuthType {scheme}
                AuthName dav
                AuthUserFile {self._digest if scheme == "Digest" else self._basic}
                Require valid-user
            </Directory>
        """
        self._start([find_program("apache2"), "-d", self.directory, "-DFOREGROUND", "-f"], configuration, port)
        return f"http://127.0.0.1:{port}"

    def start_nginx(self, extra=""):
        return self._start_nginx_site(f"""
            root {self.root};
            auth_basic dav;
            auth_basic_user_file {self._basic};
            dav_methods PUT DELETE MKCOL MOVE;
            dav_ext_methods PROPFIND OPTIONS;
            {extra}
        """)

    def start_tls_proxy(self, upstream):
        site = f"""
            ssl_certificate {self.certificate};
            ssl_certificate_key {self._key};
            location / {{
                proxy_pass {upstream};
                proxy_set_header Host $http_host;
                proxy_set_header X-Forwarded-Proto https;
            }}
        """
        return self._start_nginx_site(site, "ssl").replace("http:", "https:")

    def _start_nginx_site(self, site, listen_options=""):
        port, nginx = find_free_port(), find_program("nginx")
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        configuration = f"""
            load_module {nginx.parents[1]}/lib/nginx/modules/ngx_http_dav_ext_module.so;
            {f"user {WORKER.pw_name} nogroup;" if WORKER else ""}
            daemon off;
            pid {self.directory}/{port}.pid;
            events {{}}
            http {{
                access_log off;
                {" ".join(f"{kind}_temp_path {self.directory}/{kind};" for kind in kinds)}
                server {{ listen 127.0.0.1:{port} {listen_options}; {site} }}
            }}
        """
        self._start([nginx, "-e", "stderr", "-p", self.directory, "-c"], configuration, port)
        return f"http://127.0.0.1:{port}"

    def _start(self, command, configuration, port):
        file = self.directory / f"{port}.conf"
        file.write_text(configuration)
        # Apache signals its whole process group when it stops.
        process = self.enter_context(subprocess.Popen([*command, file], start_new_session=True))
        self.callback(process.terminate)

        def is_listening():
            assert process.poll() is None, f"{command[0]} did not start"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_until(is_listening)
