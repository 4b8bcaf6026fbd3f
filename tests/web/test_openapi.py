"""The OpenAPI description: offline, only of the public routes, and true under schemathesis."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from foxapple.web.docs import description
from tests.web.clients import ok

SCHEMA = schemathesis.openapi.from_dict(description())
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_docs_name_the_public_routes_and_need_no_other_site(api):
    served, page = ok(api.get("/openapi.json")), api.get("/docs").text
    table = [
        f"/api/tables{end}" for end in ("", "/{id}", "/{id}/join", "/{id}/moves", "/{id}/record")
    ]
    assert set(served["paths"]) == {*table, "/healthz"}
    for path in served["paths"]:
        assert f" {path}</h2>" in page
    assert "<script" not in page and "style=" not in page
    for link in re.findall(r'(?:href|src)="([^"]*)"', page):
        assert ":" not in link and api.get(f"/{link}").status_code == 200


@pytest.mark.parametrize(
    "operation", [each.ok() for each in SCHEMA.get_all_operations()], ids=lambda each: each.label
)
def test_generated_requests_get_a_described_answer(api, operation):
    (seat,) = api.create(game="apples", partner="easy")
    modes = st.one_of(
        *(operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode)
    )

    @settings(
        suppress_health_check=list(HealthCheck),
    )
    @given(case=modes, at_a_table=st.booleans())
    def attempt(case, at_a_table):
        headers = {}
        if at_a_table and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = seat.id
            headers |= seat.headers
        response = case.call(base_url=api.server.url, headers=headers, timeout=120)
        case.validate_response(response, checks=CHECKS)

    attempt()
