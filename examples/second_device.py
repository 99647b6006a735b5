"""Lists the devices through NVML, chooses the second, and uses it: all with ctypes alone.

    culantro run python3 examples/second_device.py

On a machine without two GPUs, POCL_DEVICES="pthread pthread" makes PoCL offer two devices.
"""

import ctypes
import os
import sys

HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2

nvml = ctypes.CDLL("libnvidia-ml.so.1")
cudart = ctypes.CDLL("libcudart.so.13")


class Memory(ctypes.Structure):
    _fields_ = [(name, ctypes.c_ulonglong) for name in ("total", "free", "used")]


def call(library: ctypes.CDLL, function: str, *arguments: object) -> None:
    if code := getattr(library, function)(*arguments):
        sys.exit(f"{function} returned {code}")


def text_of(device: ctypes.c_void_p, function: str) -> str:
    text = ctypes.create_string_buffer(96)
    call(nvml, function, device, text, len(text))
    return text.value.decode()


def list_devices() -> list[ctypes.c_void_p]:
    count = ctypes.c_uint()
    call(nvml, "nvmlInit_v2")
    call(nvml, "nvmlDeviceGetCount_v2", ctypes.byref(count))
    devices = [ctypes.c_void_p() for _ in range(count.value)]
    for index, device in enumerate(devices):
        call(nvml, "nvmlDeviceGetHandleByIndex_v2", index, ctypes.byref(device))
    return devices


def main() -> None:
    devices = list_devices()
    if len(devices) < 2:
        sys.exit("This example needs two devices")
    # CUDA reads this at its first call, and then knows the chosen device as device 0.
    os.environ["CUDA_VISIBLE_DEVICES"] = text_of(devices[1], "nvmlDeviceGetUUID")

    sent, received = b"there and back", ctypes.create_string_buffer(32)
    pointer, size = ctypes.c_void_p(), ctypes.c_size_t(len(sent))
    call(cudart, "cudaMalloc", ctypes.byref(pointer), ctypes.c_size_t(16 << 20))
    call(cudart, "cudaMemcpy", pointer, sent, size, HOST_TO_DEVICE)
    call(cudart, "cudaMemcpy", received, pointer, size, DEVICE_TO_HOST)
    print(received.value.decode())

    for index, device in enumerate(devices):
        memory = Memory()
        call(nvml, "nvmlDeviceGetMemoryInfo", device, ctypes.byref(memory))
        print(f"{index}: {text_of(device, 'nvmlDeviceGetName')}, {memory.used >> 20} MiB in use")
    call(cudart, "cudaFree", pointer)


if __name__ == "__main__":
    main()
