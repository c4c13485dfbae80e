"""`tabletop serve` in a process of its own, on loopback."""

import http.client
import json
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.cli.processes import PATIENCE, started
from tests.rpc.checking import Refused


class Server:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline().decode()
        assert line.startswith("The table is at "), line
        self.address = line.split()[-1]
        self.port = urlsplit(self.address).port
        self.root = f"http://127.0.0.1:{self.port}/"
        self.token = urlsplit(self.address).fragment.removeprefix("owner=") or None

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def request(self, path, body=None, **headers):
        """The response, with its `text`."""
        connection = self.connection()
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def caller(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}

        def call(method, **params):
            reply = json.loads(self.request("/rpc", message(method, params), **headers).text)
            if "error" in reply:
                raise Refused(reply["error"])
            return reply["result"]

        return call

    def __call__(self, method, **params):
        return self.caller(self.token)(method, **params)


def message(method, params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()


@contextmanager
def serving(folder, *options, port=0, **more):
    words = "serve", "--port", port, "--store", folder / "store.sqlite3", *options
    with started(folder, *words, stderr=more.pop("stderr", subprocess.DEVNULL), **more) as process:
        yield Server(process)
