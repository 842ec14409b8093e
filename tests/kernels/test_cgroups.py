"""Reading a CPU quota, from trees of files like Linux's."""

import pytest

from xops._host import core
from xops._host.cgroups import cpu_quota


def version_1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": f"{quota}\n", f"{folder}/cpu.cfs_period_us": "100000\n"}


TREES = {
    "version 2": ("0::/", {"cpu.max": "250000 100000\n"}, 3),
    "less than one": ("0::/", {"cpu.max": "1000 100000\n"}, 1),
    "no quota": ("0::/a", {"a/cpu.max": "max 100000\n"}, None),
    "a tighter parent": ("0::/a/b", {"a/cpu.max": "2 1", "a/b/cpu.max": "8 1"}, 2),
    "another group's": ("0::/a", {"b/cpu.max": "2 1"}, None),
    "version 1": ("3:cpuset:/\n2:cpu,cpuacct:/a", version_1("cpu,cpuacct/a", 400000), 4),
    "version 1, no quota": ("2:cpu:/", version_1("cpu", -1), None),
    "a container's own root": ("2:cpuacct,cpu:/docker/1f", version_1("cpu", 200000), 2),
    "nonsense": ("what\n\n0::/", {"cpu.max": "1 0"}, None),
}


@pytest.mark.parametrize(("memberships", "files", "expected"), TREES.values(), ids=TREES)
def test_the_quota_is_read(tmp_path, memberships, files, expected):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {**files, "proc/self/cgroup": memberships}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cpu_quota(tmp_path) == expected


def test_another_system_has_none(tmp_path):
    assert cpu_quota(tmp_path) is None


@pytest.mark.parametrize(("quota", "expected"), [(3, 3), (100, 16), (None, 16)])
def test_the_quota_caps_the_threads(monkeypatch, quota, expected):
    monkeypatch.setattr(core, "cpu_quota", lambda: quota)
    token = core.caller.set(core.Caller(threads=lambda: 16))
    threads = core.threads_for(10**9)
    core.caller.reset(token)
    assert threads == expected
