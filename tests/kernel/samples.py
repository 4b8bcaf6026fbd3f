"""A small kernel spread over three files, for the tests of the cache and the compiler."""

import importlib
import sys

FILES = {
    "constants": "import numpy as np\nSTEP = 2\nODD = np.array([1, 3, 5])\nBASE = 100\n",
    "helpers": """
from foxapple.kernel import helper
from sample import constants
from sample.constants import ODD, STEP

@helper
def scaled(number):
    return STEP * number + ODD[1] + constants.BASE
""",
    "kernels": """
from foxapple.kernel import kernel
from sample.helpers import scaled

@kernel
def answer(number: int) -> int:
    return scaled(number)
""",
}


def write_sample(folder):
    """Write the package `sample`, whose `kernels.answer(10)` is 123."""
    (folder / "sample").mkdir()
    (folder / "sample" / "__init__.py").touch()
    for name, text in FILES.items():
        (folder / "sample" / f"{name}.py").write_text(text)


def fresh_answer():
    """Import the sample's kernel as a new process would."""
    for name in [name for name in sys.modules if name.split(".")[0] == "sample"]:
        del sys.modules[name]
    importlib.invalidate_caches()
    return importlib.import_module("sample.kernels").answer
