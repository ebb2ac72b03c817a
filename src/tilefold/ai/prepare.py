"""Loading all that hints and reviews need. `python -m tilefold.ai.prepare` does so ahead of time,
which leaves the compiled code and the unpacked data in their caches.
"""

from tilefold.ai.review import report
from tilefold.ai.strong import player


def prepare() -> None:
    player.warm_up()
    report.warm_up()


if __name__ == "__main__":
    prepare()
