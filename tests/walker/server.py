"""The real server, with its shuffles drawn from WALKER_SEED so that a walk meets the same deals."""

import os
import random
import runpy
from types import SimpleNamespace

from foxapple.core import chance

if __name__ == "__main__":
    chance.secrets = SimpleNamespace(token_bytes=random.Random(os.environ["WALKER_SEED"]).randbytes)
    runpy.run_module("foxapple", run_name="__main__")
