"""Lists the devices with nvidia-ml-py, then compiles and launches a kernel with cuda-bindings."""

import array
import ctypes
from typing import Any

import pynvml
from cuda.bindings import driver, nvrtc

SOURCE = b"""
extern "C" __global__ void squares(int* out, int add) {
  out[threadIdx.x] = threadIdx.x * threadIdx.x + add;
}
"""


def ok(results: tuple[Any, ...]) -> Any:
    code, *values = results
    assert code == 0, code
    return values[0] if values else None


pynvml.nvmlInit()
print("NVML devices:", pynvml.nvmlDeviceGetCount())
handle = pynvml.nvmlDeviceGetHandleByIndex(0)
try:
    pynvml.nvmlDeviceGetTemperature(handle, pynvml.NVML_TEMPERATURE_GPU)
except pynvml.NVMLError_NotSupported:
    print("No temperature")

ok(driver.cuInit(0))
device = ok(driver.cuDeviceGet(0))
name = ok(driver.cuDeviceGetName(96, device)).split(b"\0")[0].decode()
assert pynvml.nvmlDeviceGetName(handle) == name
uuid = bytes(ok(driver.cuDeviceGetUuid(device)).bytes).hex()
assert pynvml.nvmlDeviceGetUUID(handle).replace("-", "") == "GPU" + uuid
assert pynvml.nvmlSystemGetCudaDriverVersion() == ok(driver.cuDriverGetVersion())
context = ok(driver.cuCtxCreate(None, 0, device))

program = ok(nvrtc.nvrtcCreateProgram(SOURCE, b"squares.cu", 0, [], []))
ok(nvrtc.nvrtcCompileProgram(program, 1, [b"--gpu-architecture=compute_61"]))
code = b" " * ok(nvrtc.nvrtcGetPTXSize(program))
ok(nvrtc.nvrtcGetPTX(program, code))
kernel = ok(driver.cuModuleGetFunction(ok(driver.cuModuleLoadData(code)), b"squares"))

out = array.array("i", [0] * 4)
memory = ok(driver.cuMemAlloc(1 << 20))
assert pynvml.nvmlDeviceGetMemoryInfo(handle, pynvml.nvmlMemory_v2).used >= 1 << 20
stream = ok(driver.cuStreamCreate(0))
arguments = ((memory, 100), (None, ctypes.c_int))
ok(driver.cuLaunchKernel(kernel, 1, 1, 1, len(out), 1, 1, 0, stream, arguments, 0))
ok(driver.cuMemcpyDtoHAsync(out, memory, len(out) * out.itemsize, stream))
ok(driver.cuStreamSynchronize(stream))
print(list(out))
ok(driver.cuCtxDestroy(context))
