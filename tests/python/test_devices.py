import os

import pytest

import hashlife

needs_device = pytest.mark.skipif(not hashlife.devices() and "CI" not in os.environ, reason="no OpenCL driver")


@needs_device
def test_a_device_jumps_and_counts_its_work():
    universe = hashlife.Universe(device="opencl", device_memory="64M")
    assert hashlife.Pattern("b2o$2o$bo!", universe=universe)[1103].population == 116
    device = universe.stats().device
    assert device.name == hashlife.devices()[0].name
    assert device.squares > 0
    assert 0 < device.peak_memory <= 64 << 20


@needs_device
def test_a_rule_that_stays_on_the_processor_warns():
    glider = hashlife.Pattern("bo$2bo$3o!", rule="LifeHistory", universe=hashlife.Universe(device="opencl"))
    with pytest.warns(hashlife.DeviceWarning, match="only on the processor"):
        assert glider[4].population == 5


def test_a_device_that_is_not_there_is_refused():
    with pytest.raises(hashlife.DeviceError, match="no such device"):
        hashlife.Universe(device="opencl:99")
    with pytest.raises(hashlife.InputError, match="auto, cpu, gpu"):
        hashlife.Universe(device="cuda")
