// How a CUDA 12 library reaches the CUDA 13 library's function of the same name.
#pragma once

/// Declares `local` as CUDA 13's `name`, through an alias that its library exports for this. The
/// real name could bind to a framework's stand-in, which would call this library again.
#define CULANTRO_IMPORT(type, local, name) extern "C" type local asm("__culantro13_" #name);

/// Makes `name` an indirect function that resolves to CUDA 13's `newer`, so a call costs nothing.
#define CULANTRO_FORWARD(name, newer)                                                              \
  CULANTRO_IMPORT(AnyFunction, newer_##name, newer)                                                \
  extern "C" {                                                                                     \
  AnyFunction* resolve_##name() { return newer_##name; }                                           \
  AnyFunction name __attribute__((ifunc("resolve_" #name)));                                       \
  }

/// Declares CUDA 13's `name` as `name##13`, with the type that the headers give it.
#define CULANTRO_NEWER(name) CULANTRO_IMPORT(decltype(::name), name##13, name)

/// Starts the definition of CUDA 12's `name`, whose parameters are not those in the headers.
#define CULANTRO_OLDER(name, ...)                                                                  \
  cudaError_t name##12(__VA_ARGS__) asm(#name);                                                    \
  cudaError_t name##12(__VA_ARGS__)

using AnyFunction = void();
