"""A connection from the browser to a kernel that keeps a drag's frames from waiting."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        """By default TCP holds back a message that follows a small one, for 40 ms."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()
