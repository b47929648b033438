"""Everything that reads files, runs other programs or prints: the harness around the library."""

from sumgolf.moved import MovedModules
from sumgolf_harness.moved import MOVED

MovedModules(__name__, MOVED).install()
