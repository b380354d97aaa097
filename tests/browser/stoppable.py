"""The site on a port of its own, which a test can stop and start again."""

from socketserver import ThreadingMixIn
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from django.core.handlers.wsgi import WSGIHandler


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 100


class _Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


class StoppableSite:
    """It keeps no connection open, so once it has stopped nothing gets through."""

    def __init__(self):
        self.port, self._server = 0, None
        self.start()
        self.url = f"http://localhost:{self.port}"

    def start(self):
        self._server = make_server("127.0.0.1", self.port, WSGIHandler(), _Server, _Quiet)
        self.port = self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
