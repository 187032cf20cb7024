"""A stand-in for a browser maker's push service, on loopback with https, and for its browser."""

import json
import os
import ssl
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid


def spelled(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Delivery)
        self.host = f"127.0.0.1:{self.server_port}"
        self.authority = folder / "push-authority.pem"
        authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.devices, self.asked, self.closing = {}, [], threading.Event()

    def device(self, answers=201):
        """`answers` is a status, or `hangs`."""
        device = Device(f"https://{self.host}/{len(self.devices)}", answers)
        self.devices[f"/{len(self.devices)}"] = device
        return device

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Device:
    def __init__(self, endpoint, answers):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {"endpoint": endpoint, "p256dh": spelled(point), "auth": spelled(self.secret)}
        self.answers, self.shown, self.signed_by = answers, [], None

    @property
    def bodies(self):
        return [message["body"] for message in self.shown]


class Delivery(BaseHTTPRequestHandler):
    def do_POST(self):
        sealed = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append(self.path)
        device = self.server.devices[self.path]
        if device.answers == "hangs":
            self.server.closing.wait()
            return
        if device.answers == 201 and Vapid.verify(self.headers["Authorization"]):
            device.signed_by = self.headers["Authorization"].partition("k=")[2]
            opened = http_ece.decrypt(sealed, private_key=device.key, auth_secret=device.secret)
            device.shown.append(json.loads(opened))
        self.send_response(device.answers)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *details):
        pass
