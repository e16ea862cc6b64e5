"""Isso's comment server, with its own script on one post. Takes its file, and prints its port."""

import socket
import sys

PAGE = b"""<!doctype html><html lang=en><meta charset=utf-8><title>A walk</title><link rel=icon href="data:,">
<body><h1>A walk</h1><script data-isso="/" src="/js/embed.min.js"></script>
<section id="isso-thread" data-title="A walk"></section></body>"""

if __name__ == "__main__":
    from isso import config, make_app
    from werkzeug.serving import make_server

    def application(environ, start_response):
        if environ["PATH_INFO"] != "/post":
            return comments(environ, start_response)
        start_response("200 OK", [("Content-Type", "text/html")])
        return [PAGE]

    server = make_server("127.0.0.1", 0, application, threaded=True)
    settings = config.load(config.default_file())
    settings.set("general", "dbpath", sys.argv[1])
    # Isso calls its website as it starts, and would wait for a server that is not serving yet.
    closed = socket.socket()
    closed.bind(("127.0.0.1", 0))
    settings.set("general", "host", f"http://127.0.0.1:{closed.getsockname()[1]}")
    settings.set("server", "public-endpoint", f"http://replayed-blog.example:{server.port}")
    settings.set("guard", "enabled", "false")
    comments = make_app(settings)
    print(server.port, flush=True)
    server.serve_forever()
