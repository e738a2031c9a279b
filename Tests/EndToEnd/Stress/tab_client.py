"""An HTTP client for the page's event protocol, for load tests without a browser."""

import html
import http.client
import json
import re
import socket


class Tab:
    def __init__(self, server, path="/"):
        self._port = server.port
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.open(path)

    def open(self, path):
        """Loads a page, as a new tab would."""
        status, body = self.request("GET", path)
        assert status == 200, body
        self.html = body.decode()
        self.id = re.search(r'data-tab="([^"]+)"', self.html)[1]
        self.applied, self._revision = 0, -1

    def request(self, method, path, body=None, headers=None):
        self._connection.request(method, path, body, headers or {})
        response = self._connection.getresponse()
        return response.status, response.read()

    def find_button_token(self, label):
        """Returns the event token of the last button whose accessible name starts with `label`."""
        for attributes, content in reversed(re.findall(r"<button([^>]*)>(.*?)</button>", self.html, re.DOTALL)):
            name = re.search(r'aria-label="([^"]*)"', attributes)
            if html.unescape(name[1] if name else re.sub(r"<[^>]*>", "", content)).strip().startswith(label):
                return re.search(r'data-on="([^"]+)"', attributes)[1]
        raise AssertionError(f"no button named {label!r} in: {re.sub(r'<[^>]*>', ' ', self.html).split()}")

    def click_button(self, label):
        self.send((self.find_button_token(label), ""))

    def build_batch(self, *events):
        numbered = enumerate(events, self.applied + 1)
        return {
            "events": [{"number": number, "token": token, "value": value} for number, (token, value) in numbered],
            "revision": self._revision,
            "performed": 0,
        }

    def send(self, *events):
        """Sends pairs of a token and a value, and checks that they were applied."""
        expected = self.applied + len(events)
        assert self.post(json.dumps(self.build_batch(*events)).encode()) == 200
        assert self.applied == expected

    def post(self, body):
        status, response_body = self.request("POST", f"/tab/events?tab={self.id}", body)
        if status == 200:
            update = json.loads(response_body)
            self.html, self.applied, self._revision = (
                update.get("html") or self.html,
                update["applied"],
                update["revision"],
            )
        return status

    def open_stream(self):
        """Opens the tab's event stream and returns its socket."""
        stream = socket.create_connection(("127.0.0.1", self._port), timeout=60)
        stream.sendall(f"GET /tab/stream?tab={self.id} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert stream.recv(12) == b"HTTP/1.1 200"
        return stream

    def walk_away(self, app="instagram"):
        """Opens a pause and resists it. On return the save has been confirmed."""
        self.open(f"/pause?app={app}")
        self.click_button("Walk away")
        assert 'role="alert"' not in self.html
        self.request("POST", f"/tab/close?tab={self.id}")
