"""Stands in for an editor: `editor.py FILE SERVER...` times a save until its diagnostics arrive."""

import json
import subprocess
import sys
import time
from pathlib import Path


def main() -> None:
    file, command = Path(sys.argv[1]).resolve(), sys.argv[2:]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        requests, replies = server.stdin, server.stdout
        assert requests and replies

        def send(method: str, params: object, **more: int) -> None:
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more})
            requests.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
            requests.flush()

        def receive() -> str:
            length = int(replies.readline().split()[1])
            replies.readline()
            return replies.read(length).decode()

        document = {"textDocument": {"uri": file.as_uri(), "text": file.read_text()}}
        send("initialize", {"capabilities": {}}, id=1)
        receive()
        send("textDocument/didOpen", document)
        start = time.perf_counter()
        send("textDocument/didSave", document)
        print(receive(), time.perf_counter() - start)


if __name__ == "__main__":
    main()
