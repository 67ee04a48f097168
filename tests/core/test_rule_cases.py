import json
import subprocess
from pathlib import Path

import pytest

from kemps_core.scenario import judge
from tests.support.micropython import micropython_path

CASES_FILE = Path(__file__).with_name("rule-cases.json")
CASES = json.loads(CASES_FILE.read_text())["cases"]
SHARED = Path(__file__).parents[2] / "shared"


def relevant(outcome, expected):
    outcome = {**outcome, "refused": [refusal["action"] for refusal in outcome["refused"]]}
    return {key: outcome[key] for key in expected}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_on_cpython(case):
    assert relevant(judge(case["scenario"]), case["expect"]) == case["expect"]


@pytest.mark.micropython
def test_micropython_gives_the_same_outcomes():
    script = f"""
import json, sys
sys.path.append({str(SHARED)!r})
from kemps_core.scenario import judge
for case in json.load(open({str(CASES_FILE)!r}))["cases"]:
    print(json.dumps(judge(case["scenario"])))
"""
    printed = subprocess.check_output([micropython_path(), "-c", script], text=True)
    outcomes = [json.loads(line) for line in printed.splitlines()]
    assert outcomes == [judge(case["scenario"]) for case in CASES]


@pytest.mark.parametrize(
    ("rules", "action", "reason"),
    [
        ("classic", "sweep", None),
        ("cass", "sweep", "not_in_rules"),
        ("classic", "1 touch 7S", "not_in_row"),
        ("classic", "1 give AS", "no_touch"),
        ("classic", "1 double", "not_in_rules"),
        ("classic", "1 stop A", "own_team"),
    ],
)
def test_a_refusal_gives_its_reason(rules, action, reason):
    outcome = judge({"rules": rules, "decks": ["AS"], "actions": ["open", action]})
    assert [refusal["reason"] for refusal in outcome["refused"]] == [reason] * bool(reason)
