"""A real nginx with TLS, on loopback, in front of the hub."""

import socket
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support import conda
from tests.support.waiting import until

# What docs/screen.md gives the host to copy, which takes the path off and adds no header.
BARE = """
        proxy_pass http://127.0.0.1:{hub}/;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection upgrade;
"""
# As Caddy and most tunnels are by default: it leaves the path on, and says who asked for what.
TELLING = (
    BARE.replace("{hub}/", "{hub}")
    + """
        proxy_set_header Host $http_host;
        proxy_set_header X-Forwarded-For $remote_addr;
"""
)
_CONFIG = """
daemon off;
user {user} {group};
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        location / {{ return 404; }}
        location /party/kemps/ {{ {location} }}
    }}
}}
"""
_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout key.pem -out cert.pem "
    "-subj /CN={name} -addext subjectAltName=DNS:{name}"
)


@contextmanager
def nginx(folder, name):
    """Yields its `url`, and `lead_to(port, style)`, which starts it and gives a client's TLS."""
    program, openssl = (conda.program(each, "nginx==1.31.1") for each in ("nginx", "openssl"))
    certify = [openssl, *_CERTIFICATE.format(name=name).split()]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)
    reserved = socket.create_server(("127.0.0.1", 0))
    port, processes = reserved.getsockname()[1], []

    def lead_to(hub, style=BARE):
        config = _CONFIG.format(
            user=folder.owner(), group=folder.group(), port=port, location=style.format(hub=hub)
        )
        (folder / "nginx.conf").write_text(config)
        reserved.close()
        arguments = ["-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        processes.append(subprocess.Popen([program, *arguments]))
        until(lambda: (folder / "nginx.pid").exists() or processes[0].poll())
        assert processes[0].poll() is None
        return ssl.create_default_context(cafile=folder / "cert.pem")

    try:
        origin = f"https://{name}:{port}"
        yield SimpleNamespace(origin=origin, url=origin + "/party/kemps/", lead_to=lead_to)
    finally:
        reserved.close()
        for process in processes:
            process.kill()
            process.wait()
