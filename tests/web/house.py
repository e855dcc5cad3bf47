from tests.support.process import ServerProcess


class House(ServerProcess):
    """A server whose bots never pause."""

    def __init__(self, folder, *flags):
        super().__init__(folder, "--bot-pace", 0, *flags)
