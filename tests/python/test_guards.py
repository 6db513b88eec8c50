import subprocess

import pytest


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("echo c >> tests/released/a; echo c > tests/stored/b", 0),
        ("echo a > tests/released/a", 1),
        ("rm tests/released/a", 1),
        ("echo a > tests/released/a; echo step >> docs/changelog.md", 0),
        ("echo c >> tests/released/a; git commit -qam more; git checkout -q release tests", 1),
        ("echo c >> tests/stored/a; echo step >> docs/changelog.md", 1),
    ],
)
@pytest.mark.parametrize("then", ["", "git add -A; git commit -qm change"])
def test_the_check_of_frozen_tests(root, tmp_path, change, then, status):
    script = f"""git init -q; git config user.name test; git config user.email test@example.org
        mkdir -p tests/released tests/stored docs
        printf 'a\\nb\\n' | tee tests/released/a tests/stored/a docs/changelog.md
        git add -A; git commit -qm release; git tag release
        {change}
        {then}"""
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, check=True, capture_output=True)
    done = subprocess.run([root / ".ci/check-frozen", "release"], cwd=tmp_path, check=False, capture_output=True)
    assert done.returncode == status, done.stderr
