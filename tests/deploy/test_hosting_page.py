"""docs/hosting.md states the code's own defaults."""

import re
from dataclasses import asdict
from pathlib import Path

from foxapple.web.limits import Limits
from foxapple.web.push.services import BROWSERS

PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_the_table_of_limits_is_the_code_s():
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([\d,]+) \|", PAGE, re.MULTILINE)
    assert {name.lower(): int(text.replace(",", "")) for name, text in rows} == asdict(Limits())


def test_the_default_push_services_are_the_code_s():
    assert f'FOXAPPLE_PUSH_HOSTS="{" ".join(BROWSERS)}"' in PAGE


def test_compose_believes_forwarded_addresses_from_its_gateway_alone():
    compose = (Path(__file__).parents[2] / "deploy" / "compose.yaml").read_text(encoding="utf-8")
    (believed,) = re.findall(r"FORWARDED_ALLOW_IPS: (.*)", compose)
    assert re.findall(r"gateway: (.*)", compose) == [believed]
    assert re.sub(r"\$\{\w+:-(.*)\}", r"\1", believed) in PAGE
